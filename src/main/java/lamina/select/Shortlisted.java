package lamina.select;

import lamina.pls0.Structure;

/** A structure that is worth an exact price: as it is ("sum"), or as a table over the count of its members ("count"). */
public record Shortlisted(Structure structure, String form) implements Transient {}
