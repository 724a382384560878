package lamina.explain.picture;

import java.util.List;

/** {@link SvgDrawing}s that stand side by side in the report, and what they show. */
public record Picture(List<String> drawings, String caption) {}
