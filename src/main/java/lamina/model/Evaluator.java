package lamina.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Row;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.TextColumn;
import lamina.table.read.Numeral;
import org.jspecify.annotations.Nullable;

/**
 * A model compiled for speed. It is safe to share between threads; each thread scores with a {@link Scorer} of its own.
 *
 * <p>A row is an array with one number for each of {@link Model#inputs}, in that order: the value of a number or a
 * date, the index of a text in {@link InputColumn#values}, or NaN for a missing value. A sequence's letters come after
 * those numbers, where {@link #encode} puts them.
 */
public final class Evaluator {
    /** The code of a text that is a new value. */
    public static final double UNSEEN = -1;

    private static final String UNSEEN_TEXT = "\0unseen";

    private final Model model;
    private final Program program;
    private final List<Categories> categories;
    private final int[] needed;

    private Evaluator(Model model) {
        this.model = model;
        program = ModelCompiler.compile(model);
        categories = model.inputs().stream()
                .map(input -> new Categories(input.values()))
                .toList();
        Set<String> columns = model.columns();
        needed = IntStream.range(0, model.inputs().size())
                .filter(input -> columns.contains(model.inputs().get(input).name()))
                .toArray();
    }

    public static Evaluator of(Model model) {
        return new Evaluator(model);
    }

    public Scorer scorer() {
        return new Scorer(program);
    }

    /** Where a column stands in a row, or -1 if it is not among the model's inputs. */
    public int indexOf(String column) {
        return model.inputs().stream().map(InputColumn::name).toList().indexOf(column);
    }

    /** What stands in a row for this text in this input: its index, or what {@link InputColumn#unseen} says. */
    public double code(int input, String text) {
        int code = categories.get(input).code(text);
        return code == Categories.UNSEEN ? unseen(model.inputs().get(input), categories.get(input)) : code;
    }

    static double unseen(InputColumn input, Categories values) {
        return switch (input.unseen()) {
            case NEW -> UNSEEN;
            case POOLED -> values.code(TextColumn.POOL);
            case MISSING -> Double.NaN;
        };
    }

    /** A row as an array. Only the columns that the model reads are asked for. */
    public double[] encode(Row row) {
        double[] encoded = emptyRow();
        for (int input : needed) {
            Object value = row.value(model.inputs().get(input).name());
            if (isSequence(input)) {
                encoded = withSequence(encoded, input, value);
            } else {
                encoded[input] = encode(input, value);
            }
        }
        return encoded;
    }

    private double[] withSequence(double[] row, int input, @Nullable Object cell) {
        return cell == null
                ? row
                : withLetters(
                        row,
                        input,
                        Sequences.spelt(
                                cell.toString(), model.inputs().get(input).values()));
    }

    /** A longer row, in which an input says where its letters are: their number, and then their code points. */
    static double[] withLetters(double[] row, int input, int[] letters) {
        double[] longer = Arrays.copyOf(row, row.length + 1 + letters.length);
        longer[input] = row.length;
        longer[row.length] = letters.length;
        for (int at = 0; at < letters.length; at++) {
            longer[row.length + 1 + at] = letters[at];
        }
        return longer;
    }

    static int[] letters(double[] row, int input) {
        int start = (int) row[input];
        int[] letters = new int[(int) row[start]];
        for (int at = 0; at < letters.length; at++) {
            letters[at] = (int) row[start + 1 + at];
        }
        return letters;
    }

    /** The cells that an encoded row stands for. An unseen text comes back as a text that is none of its input's values. */
    public static Row cells(Model model, double[] encoded) {
        Map<String, Object> cells = new HashMap<>();
        for (int at = 0; at < model.inputs().size(); at++) {
            InputColumn input = model.inputs().get(at);
            if (!Double.isNaN(encoded[at])) {
                cells.put(input.name(), cell(input, encoded, at));
            }
        }
        return cells::get;
    }

    private static Object cell(InputColumn input, double[] encoded, int at) {
        return switch (input.type()) {
            case SEQUENCE -> Sequences.text(letters(encoded, at));
            case TEXT -> text(input, encoded[at]);
            case NUMBER, DATE -> (Object) encoded[at];
        };
    }

    /** For many rows: {@link PlainEvaluator#read} of their {@link #cells}. Each result is a view of its array. */
    public static Function<double[], Row> reader(Model model) {
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, model.inputs().size())
                .forEach(at -> places.putIfAbsent(model.inputs().get(at).name(), at));
        return encoded -> column -> {
            int at = Objects.requireNonNull(places.get(column));
            InputColumn input = model.inputs().get(at);
            return input.read(Double.isNaN(encoded[at]) ? null : cell(input, encoded, at));
        };
    }

    static String text(InputColumn input, double code) {
        return code == UNSEEN ? UNSEEN_TEXT : input.values().get((int) code);
    }

    /** The model's outputs for each row of a table. */
    public double[][] outputs(Table table) {
        return score(table, (scorer, row) -> scorer.outputs(row).clone());
    }

    /** For each row of a table, {@link Scorer#parts}. */
    public double[][] parts(Table table) {
        return score(table, (scorer, row) -> scorer.parts(row).clone());
    }

    private double[][] score(Table table, BiFunction<Scorer, double[], double[]> scoring) {
        List<IntToDoubleFunction> columns = Arrays.stream(needed)
                .mapToObj(input ->
                        encode(input, table.column(model.inputs().get(input).name())))
                .toList();
        int[] sequences = Arrays.stream(needed).filter(this::isSequence).toArray();
        Scorer scorer = scorer();
        double[] encoded = emptyRow();
        double[][] scores = new double[table.rows()][];
        for (int row = 0; row < scores.length; row++) {
            for (int column = 0; column < needed.length; column++) {
                encoded[needed[column]] = columns.get(column).applyAsDouble(row);
            }
            double[] whole = encoded;
            for (int input : sequences) {
                whole = withSequence(
                        whole,
                        input,
                        table.column(model.inputs().get(input).name()).value(row));
            }
            scores[row] = scoring.apply(scorer, whole);
        }
        return scores;
    }

    /** A new row, in which every value is missing. */
    public double[] emptyRow() {
        double[] row = new double[model.inputs().size()];
        Arrays.fill(row, Double.NaN);
        return row;
    }

    private IntToDoubleFunction encode(int input, Column column) {
        if (isSequence(input)) {
            return row -> Double.NaN;
        } else if (column instanceof SequenceColumn sequence) {
            return encode(input, sequence.strings());
        } else if (column instanceof TextColumn text) {
            double[] values = text.values().stream()
                    .mapToDouble(value -> encode(input, value))
                    .toArray();
            return row -> text.codes()[row] == TextColumn.MISSING ? Double.NaN : values[text.codes()[row]];
        }
        double[] numbers = ((NumberColumn) column).numbers();
        return isText(input) ? row -> encode(input, column.value(row)) : row -> numbers[row];
    }

    private double encode(int input, @Nullable Object value) {
        if (value == null) {
            return Double.NaN;
        } else if (value instanceof Number boxed) {
            double number = boxed.doubleValue();
            return !isText(input) ? number : Double.isFinite(number) ? code(input, Numeral.spell(number)) : Double.NaN;
        } else if (isText(input)) {
            return code(input, value.toString());
        }
        throw new InputException("the model reads column "
                + Names.quote(model.inputs().get(input).name()) + " as numbers, but it holds the text "
                + Names.quote(value.toString()) + ". Give a number.");
    }

    private boolean isSequence(int input) {
        return model.inputs().get(input).type() == InputColumn.Type.SEQUENCE;
    }

    private boolean isText(int input) {
        return model.inputs().get(input).type() == InputColumn.Type.TEXT;
    }
}
