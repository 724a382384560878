package lamina.explain.picture;

import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import lamina.model.wording.Wording;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** An SVG picture. Its colours come from the page's style sheet, by class, and all its text is escaped here. */
public final class SvgDrawing {
    private final StringBuilder svg = new StringBuilder();

    public SvgDrawing(double width, double height, String description) {
        add("<svg role='img' viewBox='0 0 %1$s %2$s' width='%1$s' aria-label=\"%3$s\">", width, height, description);
    }

    public SvgDrawing line(String style, double x1, double y1, double x2, double y2) {
        return add("<path class='%s' d='M%s %sL%s %s'/>", style, x1, y1, x2, y2);
    }

    /** A closed shape through the x and y of each corner. */
    public SvgDrawing area(String style, List<double[]> corners) {
        svg.append("<polygon class='").append(style).append("' points='");
        corners.forEach(corner -> add("%s,%s ", corner[0], corner[1]));
        return add("'/>");
    }

    /** Open lines, as one shape, through the x and y of each point. A line of one point is a dot, if its ends are round. */
    public SvgDrawing lines(String style, List<List<double[]>> lines) {
        svg.append("<path class='").append(style).append("' d='");
        for (List<double[]> line : lines) {
            svg.append('M');
            line.forEach(point -> add("%s %s ", point[0], point[1]));
            svg.append("h0");
        }
        return add("'/>");
    }

    /** Squares of one size, as one shape, from the x and y of each. */
    public SvgDrawing squares(String style, List<double[]> corners, double size) {
        svg.append("<path class='").append(style).append("' d='");
        corners.forEach(corner -> add("M%s %sh%3$sv%3$sh-%3$sz", corner[0], corner[1], size));
        return add("'/>");
    }

    public SvgDrawing box(String style, double x, double y, double width, double height, String tip) {
        return add(
                "<rect class='%s' x='%s' y='%s' width='%s' height='%s'><title>%s</title></rect>",
                style, x, y, width, height, tip);
    }

    public SvgDrawing dot(String style, double x, double y, double radius, String tip) {
        return add("<circle class='%s' cx='%s' cy='%s' r='%s'><title>%s</title></circle>", style, x, y, radius, tip);
    }

    public SvgDrawing text(String style, double x, double y, String text, int letters) {
        return add("<text class='%s' x='%s' y='%s'>%s</text>", style, x, y, StringUtils.abbreviate(text, "…", letters));
    }

    /** Text that rises to the right and ends at this point. */
    public SvgDrawing slanted(double x, double y, String text, int letters) {
        add("<g transform='translate(%s %s) rotate(-45)'>", x, y);
        return text("end", 0, 0, text, letters).add("</g>");
    }

    /** One letter of a logo, stretched to stand on a point. Its style gives it a capital 72 units high and wide. */
    public SvgDrawing letter(String style, double x, double y, double width, double height, String letter) {
        return add(
                "<text class='%s' transform='translate(%s %s) scale(%s %s) scale(0.0136)'>%s</text>",
                style, x, y, width, height, letter);
    }

    private SvgDrawing add(String format, Object... values) {
        Object[] shown = Arrays.stream(values)
                .map(value -> value instanceof Double number
                        ? Wording.number(Math.round(number * 10) / 10.0)
                        : StringEscapeUtils.escapeXml10(value.toString()))
                .toArray();
        svg.append(new Formatter(Locale.ROOT).format(format, shown));
        return this;
    }

    @Override
    public String toString() {
        return svg + "</svg>";
    }
}
