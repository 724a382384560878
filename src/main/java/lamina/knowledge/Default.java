package lamina.knowledge;

/** The value that a setting has unless the expert gives another. */
public record Default(String name, Object value) {}
