package lamina.select;

import lamina.model.Feature;

/** A feature that has too little support, so far, to be relied on. */
public record Tentative(Feature feature) {}
