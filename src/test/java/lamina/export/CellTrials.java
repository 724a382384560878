package lamina.export;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.effect;
import static lamina.explain.Samples.is;
import static lamina.explain.Samples.utility;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.InputColumn.Type;
import lamina.model.InputColumn.Unseen;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.RowReader;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.ReadOptions;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Cells as files spell them. Each engine gets the very texts that {@code predict} reads from a file. */
final class CellTrials {
    private static final List<String> BLANKS = List.of(
            "", " ", "?", "NA", " N/A", "\\N", "NaN", "#DIV/0!", "#ЗНАЧ!", "Err:502", "-999", "-999.0", "néant");

    private CellTrials() {}

    static void all(Engine engine) throws Exception {
        categories(engine);
        numbers(engine);
        dates(engine);
        sequences(engine);
        codesThatALoaderSpoilt(engine);
    }

    /** Each value in many spellings, of which some are that value and some are not. */
    private static void categories(Engine engine) throws Exception {
        List<List<String>> columns = List.of(
                List.of(
                        "Acme Inc",
                        "Bolt.",
                        "Crème",
                        "Москва",
                        "οδός",
                        "Aydın",
                        "İzmir",
                        "Straße",
                        "b",
                        "B.",
                        "Ab",
                        "no"),
                List.of("Việt Nam", "서울", "ガス", "m²", "office", "ＡＢＣ", "a;b, c", "two\nlines", "😀", "Nan", "basic"),
                List.of("Acme", "ACME", "m2", "m²", "é", "É", "Inc", "Inc.", "(new)"),
                List.of("1", "2.5", "11", "1000", "-3", "0", "0042", "9007199254740993", "012345678901234567890"),
                List.of("7", "007", "07", "12", "9007199254740992", "9007199254740993"),
                List.of("Y", "N", TextColumn.POOL));
        List<String> others = List.of(
                "unseen",
                "Ümit",
                "1.0",
                "2.50",
                "1e3",
                "+1",
                "01",
                "1_1",
                "1d",
                "-0",
                "42",
                "012",
                "0007",
                "7.0",
                "9007199254740994",
                "12345678901234567890",
                "ｏﬃｃｅ",
                "ｶﾞｽ",
                "abc",
                "Viê\u0323t Nam",
                "BASİC",
                "ＮＡ",
                "nan.");
        List<InputColumn> inputs = new ArrayList<>();
        List<List<String>> cells = new ArrayList<>();
        for (List<String> values : columns) {
            Unseen unseen = values.contains(TextColumn.POOL) ? Unseen.POOLED : Unseen.NEW;
            inputs.add(new InputColumn("c" + inputs.size(), Type.TEXT, values, null, false, unseen));
            cells.add(Stream.of(values.stream().flatMap(CellTrials::spellings), others.stream(), BLANKS.stream())
                    .flatMap(part -> part)
                    .filter(cell -> !cell.matches("[0-9]{16,}[.].*"))
                    .toList());
        }
        assertReads(
                engine,
                byValue(inputs),
                null,
                inputs.stream().map(InputColumn::name).toList(),
                cells);
    }

    private static Stream<String> spellings(String value) {
        String capitals = value.toUpperCase(Locale.ROOT);
        return Stream.of(
                value,
                capitals,
                value.toLowerCase(Locale.ROOT),
                value + ".",
                value.replace(".", ""),
                "  " + value + " ",
                "\t" + value + "\u00a0\u200b",
                value.replace(' ', '\u2009').replace("\n", "\r\n"),
                Normalizer.normalize(value, Normalizer.Form.NFD),
                Normalizer.normalize(value, Normalizer.Form.NFKC),
                Normalizer.normalize(capitals, Normalizer.Form.NFD) + ".\u3000",
                value.chars()
                        .mapToObj(letter -> "" + (char) (letter > '@' && letter <= 'z' ? letter + 0xFEE0 : letter))
                        .collect(Collectors.joining()));
    }

    private static void numbers(Engine engine) throws Exception {
        Random random = new Random(0);
        List<String> cells = new ArrayList<>(BLANKS);
        cells.addAll(List.of(" 1.5 ", "+2", "-.5", "3.", "2e3", "inf", "-Inf", "Infinity", "∞", ".", "Missing", "na"));
        random.ints(40, 0, 9_999_999).forEach(digits -> cells.add("0." + digits));
        assertTellsApart(engine, Type.NUMBER, cells);
    }

    private static void dates(Engine engine) throws Exception {
        Random random = new Random(0);
        List<String> cells = new ArrayList<>(BLANKS);
        cells.addAll(List.of("2024-02", "2024-02-29", " 1960-01-31 ", "2024-01-05 08:30", "1900-01-01"));
        List<String> zones = List.of("", "Z", " UTC", "-08:00", "+05:30", " +0545", "+01", ".123", ".123456-03:30");
        for (int at = 0; at < 45; at++) {
            cells.add(String.format(
                    Locale.ROOT,
                    "%d-01-02%s%02d:%02d:%02d%s",
                    at % 2 == 0 ? 1970 : 2024,
                    at % 4 < 2 ? " " : "T",
                    random.nextInt(24),
                    random.nextInt(60),
                    random.nextInt(60),
                    zones.get(at % zones.size())));
        }
        assertTellsApart(engine, Type.DATE, cells);
    }

    /** Each cell's number has a region of its own, so it must be read to the last bit. */
    private static void assertTellsApart(Engine engine, Type type, List<String> cells) throws Exception {
        List<InputColumn> inputs = List.of(new InputColumn("x", type, List.of(), null, true, Unseen.NEW));
        Model any = model(inputs, List.of(numbered("x", List.of(Region.of(new Condition.Exactly(0, 0))))), null);
        NumberColumn read =
                (NumberColumn) read(any, List.of("x"), List.of(cells)).column("x");
        List<Region> regions = DoubleStream.of(read.numbers())
                .filter(number -> !Double.isNaN(number))
                .mapToObj(number -> Region.of(new Condition.Exactly(0, NumberColumn.bounded(number))))
                .toList();
        assertReads(engine, model(inputs, List.of(numbered("x", regions)), null), null, List.of("x"), List.of(cells));
    }

    private static void sequences(Engine engine) throws Exception {
        List<InputColumn> inputs = IntStream.rangeClosed(1, 3)
                .mapToObj(
                        at -> new InputColumn("s_" + at, Type.TEXT, List.of("A", "N", "É"), null, at == 1, Unseen.NEW))
                .toList();
        List<String> cells = new ArrayList<>(BLANKS.subList(0, 8));
        cells.addAll(List.of("ANA", "n a", "A\tN\u00a0É", "A?N", "AXé", "ＡＮ", "A\r\nN", "😀NA"));
        assertReads(engine, byValue(inputs), "s", List.of("s"), List.of(cells));
    }

    /** A loader that takes codes for numbers drops their zeros, or their last digits. */
    private static void codesThatALoaderSpoilt(Engine engine) throws Exception {
        Model model = byValue(List.of(Samples.text("code", List.of("007", "7", "12", "9007199254740993"))));
        engine.assertAgrees(model, new Table(List.of(new NumberColumn("code", new double[] {12, 13})), 2));
        for (double code : new double[] {7, 9007199254740992.0}) {
            Table table = new Table(
                    List.of(new NumberColumn("code", new double[] {code}), new NumberColumn("id", new double[] {0})),
                    1);
            assertThatThrownBy(() -> engine.score(model, table), "code %s", code)
                    .hasStackTraceContaining("as text");
        }
    }

    /** A model that gives each value of each input, and a missing one, and a new one, a sum of its own. */
    private static Model byValue(List<InputColumn> inputs) {
        List<Effect> effects = inputs.stream()
                .map(input -> numbered(
                        input.name(),
                        Stream.concat(
                                        input.values().stream().map(value -> is(0, value)),
                                        Stream.of(new Condition.Among(0, List.of(), true)))
                                .map(Region::of)
                                .toList()))
                .toList();
        return Samples.model(Samples.target(), inputs, effects);
    }

    private static Effect numbered(String column, List<Region> regions) {
        Random random = new Random(column.hashCode());
        Feature feature = new Feature(regions, List.of(Member.of(column(column))));
        return Trials.averaging(effect(1, feature, region -> utility(random.nextGaussian())), random);
    }

    private static Model model(List<InputColumn> inputs, List<Effect> effects, String sequence) {
        return Trials.readWith(
                Samples.model(Samples.target(), inputs, effects),
                List.of("-999", "néant", "1900-01-01"),
                sequence,
                null);
    }

    private static void assertReads(
            Engine engine, Model plain, String sequence, List<String> names, List<List<String>> cells)
            throws Exception {
        Model model = model(plain.inputs(), plain.effects(), sequence);
        Table read = read(model, names, cells);
        List<Column> stored = IntStream.range(0, names.size())
                .<Column>mapToObj(at -> TextColumn.of(
                        names.get(at),
                        IntStream.range(0, read.rows())
                                .mapToObj(row -> cell(cells.get(at), row))
                                .toList()))
                .toList();
        engine.assertAgrees(model, read, new Table(stored, read.rows()));
    }

    private static Table read(Model model, List<String> names, List<List<String>> cells) throws Exception {
        StringBuilder csv = new StringBuilder(String.join(",", names) + ",row\n");
        for (int row = 0; row < cells.stream().mapToInt(List::size).max().orElseThrow(); row++) {
            for (List<String> column : cells) {
                csv.append('"' + cell(column, row) + "\",");
            }
            csv.append(row + "\n");
        }
        Path file = Files.writeString(Files.createTempFile("cells", ".csv"), csv);
        try {
            return RowReader.table(model, file, new ReadOptions(), note -> {});
        } finally {
            Files.delete(file);
        }
    }

    private static String cell(List<String> column, int row) {
        return column.get(row % column.size());
    }
}
