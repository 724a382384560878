package lamina.workbench.folder;

/**
 * An option of {@code learn}, as its help gives it.
 *
 * @param label what its value looks like; empty for a switch
 * @param repeated whether it may be given more than once
 * @param file whether its value names a file or a folder
 */
public record LearnOption(String name, String label, String description, boolean repeated, boolean file) {}
