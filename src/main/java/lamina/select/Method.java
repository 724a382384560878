package lamina.select;

/** Switches on the rules of a method: pls0, pls1, mrp or hfc; or auto, which stands for all. */
public record Method(String name) {}
