package lamina.table.read;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.ColumnType;
import lamina.table.DateOrder;
import lamina.table.DecimalMark;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.NumberStyle;
import lamina.table.ReadOptions;
import lamina.table.TextColumn;
import lamina.table.format.DataFile;
import lamina.table.read.RawColumn.Spelling;
import org.jspecify.annotations.Nullable;

/** Gives the columns of one file their types. What a column leaves in doubt, the rest of the file may settle. */
final class ColumnReader {
    private final DataFile file;
    private final ReadOptions options;
    private final Map<String, ColumnProfile> profiles = new HashMap<>();
    private final Map<String, ColumnType> types = new HashMap<>();
    private final DecimalEvidence marks = new DecimalEvidence();
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
    private final Set<DecimalMark> usedMarks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> usedOrders = EnumSet.noneOf(DateOrder.class);
    private final Map<String, String> units = new TreeMap<>();
    private final Map<String, String> symbols = new TreeMap<>();
    private final Set<String> codes = new LinkedHashSet<>();
    private final Set<String> storedAsText = new LinkedHashSet<>();
    private final List<Note> notes = new ArrayList<>();
    private boolean caseNoted;

    /** A line about a column, and the same without any of its values. */
    private record Note(String column, String text, String withoutValues) {}

    /** Columns that have no type among those given get the type of their cells. */
    ColumnReader(DataFile file, ReadOptions options, List<RawColumn> columns, Map<String, ColumnType> given) {
        this.file = file;
        this.options = options;
        for (RawColumn column : columns) {
            ColumnType type = given.get(column.name());
            if (type != ColumnType.TEXT) {
                String unit = options.earlier().units().get(column.name());
                ColumnProfile profile =
                        new ColumnProfile(column, unit == null && options.known.containsKey(column.name()) ? "" : unit);
                profiles.put(column.name(), profile);
                if (type == null && file.format().storesAsText(column.name()) && profile.onlyPlainNumbers()) {
                    storedAsText.add(column.name());
                    type = ColumnType.TEXT;
                } else if (type == null
                        && column.holdsCodes()
                        && profile.mostlyNumbers()
                        && profile.unit().isEmpty()) {
                    codes.add(column.name());
                    type = ColumnType.TEXT;
                }
                type = type == null ? profile.likelyType() : type;
                if (type == ColumnType.NUMBER) {
                    marks.addShown(column.marks());
                } else if (type == ColumnType.DATE) {
                    orders.addAll(profile.orders().keySet());
                }
            }
            types.put(column.name(), type);
        }
    }

    ColumnType type(String column) {
        return Objects.requireNonNull(types.get(column));
    }

    /** Takes a column for numbers though they look like codes. */
    void expectNumbers(String column) {
        if (codes.remove(column) || storedAsText.remove(column)) {
            types.put(column, ColumnType.NUMBER);
        }
    }

    Column read(RawColumn column) {
        ColumnType type = type(column.name());
        ColumnProfile profile = profiles.remove(column.name());
        if (profile == null || type == ColumnType.TEXT) {
            if (profile != null
                    && profile.mostlyNumbers()
                    && !codes.contains(column.name())
                    && !storedAsText.contains(column.name())) {
                List<String> words = profile.strays(ColumnType.NUMBER).stream()
                        .map(stray -> stray.text)
                        .toList();
                String start = Names.quote(column.name())
                        + " is mostly numbers, but is read as categories since it also holds ";
                notes.add(new Note(
                        column.name(),
                        start
                                + Names.quote(words.get(0))
                                + (words.size() == 1
                                        ? ". If that means a missing value, give it to --missing."
                                        : " and " + Names.count(words.size() - 1, "other text") + "."),
                        start + Names.count(words.size(), "text") + "."));
            }
            return categories(column);
        }
        refuseStrays(profile, type);
        return type == ColumnType.DATE ? dates(profile) : numbers(profile);
    }

    /** The column as categories, with the spellings of one value made one, unless the user or the format set its type. */
    TextColumn categories(RawColumn column) {
        column.spellNumbers();
        List<String> known = options.known.getOrDefault(column.name(), List.of());
        boolean verbatim = known.isEmpty()
                && (options.types.containsKey(column.name())
                        || !file.format().types().isEmpty());
        if (verbatim || column.spellings().size() > Limits.DISTINCT_VALUES) {
            return column.text(text -> text);
        }
        Map<String, String> usual = UsualSpellings.usual(column.spellings());
        if (known.isEmpty() && !usual.isEmpty()) {
            Map.Entry<String, String> first = usual.entrySet().iterator().next();
            String start = "In " + Names.quote(column.name()) + ", ";
            String end = ". --type COL=text keeps them apart.";
            notes.add(new Note(
                    column.name(),
                    start + Names.quote(first.getKey()) + " is read as "
                            + Names.quote(first.getValue())
                            + (usual.size() > 1
                                    ? ", and likewise " + Names.count(usual.size() - 1, "more spelling")
                                    : "")
                            + end,
                    start + "spellings of one value are read as one" + end));
        }
        if (known.isEmpty() && !caseNoted) {
            UsualSpellings.differingInCase(column.spellings(), usual).ifPresent(pair -> {
                caseNoted = true;
                String start = "In " + Names.quote(column.name()) + ", ";
                String end = " are two categories, since case counts in codes. If they are one, spell them alike.";
                notes.add(new Note(column.name(), start + pair + end, start + "values that differ only in case" + end));
            });
        }
        Categories categories = new Categories(known);
        return column.text(text -> {
            int code = categories.code(text);
            return code == Categories.UNSEEN ? usual.getOrDefault(text, text) : known.get(code);
        });
    }

    private void refuseStrays(ColumnProfile profile, ColumnType type) {
        List<Spelling> strays = profile.strays(type);
        String name = profile.column().name();
        String kind = type == ColumnType.DATE ? "dates" : "numbers";
        if (!strays.isEmpty()) {
            Spelling first = strays.get(0);
            if (type == ColumnType.NUMBER) {
                UnitCheck.refuseOtherUnit(file, options, name, first.text, first.line);
            }
            throw file.refusal(
                    first.line,
                    "column " + Names.quote(name) + " holds " + kind + ", but here it has " + Names.quote(first.text)
                            + (strays.size() > 1
                                    ? " (and " + Names.count(strays.size() - 1, "other such value") + ")"
                                    : "")
                            + ". Correct the cell, give --missing=" + Names.quote(first.text)
                            + " if it means a missing value, or --type "
                            + Names.quote(name + "=text") + " if the column holds categories.");
        } else if (type == ColumnType.DATE && profile.column().unspelt() > 0) {
            throw file.refusal("column " + Names.quote(name)
                    + " holds dates, but also plain numbers. Write them all as dates, such as 2024-01-31.");
        }
    }

    private NumberColumn numbers(ColumnProfile profile) {
        DecimalMark decimal = decimalMark(profile.column());
        String name = profile.column().name();
        UnitCheck unitCheck = profile.column().unitCheck();
        unitCheck.check(file, options, name);
        if (!profile.unit().isEmpty()) {
            units.put(name, profile.unit());
        }
        if (!unitCheck.symbol().isEmpty()) {
            symbols.put(name, unitCheck.symbol());
        }
        return profile.column()
                .numbers(
                        spelling -> {
                            Numeral numeral = spelling.missing ? null : spelling.cell.numeral(profile.unit());
                            return numeral == null ? Double.NaN : numeral.value(decimal);
                        },
                        decimal);
    }

    private DecimalMark decimalMark(RawColumn column) {
        DecimalEvidence own = column.marks();
        DecimalEvidence.Doubt point = own.doubt(DecimalMark.POINT);
        DecimalEvidence.Doubt comma = own.doubt(DecimalMark.COMMA);
        char separator = file.format().separator();
        DecimalMark mark = options.decimal != null ? options.decimal : own.shown();
        if (mark == null && point == null && comma == null) {
            return DecimalMark.POINT;
        } else if (mark == null
                && comma == null
                && separator == ','
                && !Objects.equals(options.earlier().decimalCommaWith(), separator)) {
            mark = DecimalMark.POINT;
        } else if (mark == null && marks.shown() != null) {
            mark = marks.shown();
        } else if (mark == null) {
            DecimalMark settled = DecimalMark.inTraining(options.earlier(), separator);
            mark = settled != null ? settled : DecimalMark.usualWith(separator);
            DecimalEvidence.Doubt doubt = own.doubt(mark.other());
            if (settled == null && doubt != null) {
                throw file.refusal(doubt.line(), doubt.problem(column.name()));
            }
        }
        // A few cells of text among a workbook's numbers say nothing about how later files are written.
        if (!column.hasStoredNumbers()) {
            usedMarks.add(mark);
        }
        return mark;
    }

    private NumberColumn dates(ColumnProfile profile) {
        DateOrder order = dateOrder(profile);
        return profile.column()
                .numbers(
                        spelling -> {
                            DateText date = spelling.missing ? null : DateText.parse(spelling.text);
                            return date == null ? Double.NaN : date.days(order);
                        },
                        DecimalMark.POINT);
    }

    private @Nullable DateOrder dateOrder(ColumnProfile profile) {
        Spelling doubt = profile.doubtfulDate();
        if (doubt == null && profile.orders().isEmpty()) {
            return null;
        }
        DateOrder order = Stream.of(
                        Optional.ofNullable(options.dates),
                        profile.orders().keySet().stream().findFirst(),
                        orders.stream().findFirst().filter(unused -> orders.size() == 1),
                        Optional.ofNullable(options.earlier().dates()))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
        String name = profile.column().name();
        if (order == null) {
            Spelling first = Objects.requireNonNull(doubt);
            throw file.refusal(first.line, DateText.doubt(name, first.text));
        }
        Spelling clash = profile.orders().get(order == DateOrder.DMY ? DateOrder.MDY : DateOrder.DMY);
        if (clash != null) {
            throw file.refusal(clash.line, DateText.clash(name, clash.text, order));
        }
        usedOrders.add(order);
        return order;
    }

    /** If the numbers read so far had decimal commas, the file's separator. */
    @Nullable
    Character decimalCommaWith() {
        return usedMarks.equals(EnumSet.of(DecimalMark.COMMA))
                ? Character.valueOf(file.format().separator())
                : null;
    }

    /** The order of day and month in the dates read so far, if they had one. */
    @Nullable
    DateOrder dateOrder() {
        return usedOrders.size() == 1 ? usedOrders.iterator().next() : null;
    }

    Map<String, String> units() {
        return units;
    }

    /** The symbols and decimal points of the numbers read so far. */
    NumberStyle style() {
        boolean points = usedMarks.equals(EnumSet.of(DecimalMark.POINT));
        return new NumberStyle(symbols, points ? Character.valueOf(file.format().separator()) : null);
    }

    /** They name no value of a hidden column. */
    public List<String> notes(Predicate<String> hidden) {
        Stream<String> aboutCodes = Stream.concat(
                aboutCodes("by their leading zeros or their length", codes),
                aboutCodes("since the file stores them as text", storedAsText));
        return Stream.concat(
                        notes.stream().map(note -> hidden.test(note.column) ? note.withoutValues : note.text),
                        aboutCodes)
                .toList();
    }

    private static Stream<String> aboutCodes(String reason, Set<String> columns) {
        return columns.isEmpty()
                ? Stream.empty()
                : Stream.of("Taken for codes, " + reason + ": " + Names.list(columns)
                        + ". --type COL=number reads them as numbers.");
    }
}
