package lamina.knowledge;

import lamina.model.Model;

/** A model of what an earlier one left unexplained in new rows. */
public record Additions(Model model) {}
