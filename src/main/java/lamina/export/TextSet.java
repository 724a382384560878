package lamina.export;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.table.read.MissingValues;

/**
 * A set of texts that every engine can test for. SQLite has no regular expressions.
 *
 * @param globs patterns in which * is any text, and brackets hold a set of characters
 */
record TextSet(List<String> literals, List<String> globs) {
    static final TextSet NOT_PRINTABLE_ASCII = of("*[^ -~]*");
    static final TextSet INFINITY = infinity("", "[+]");
    static final TextSet MINUS_INFINITY = infinity("-");

    /** A spreadsheet's errors in any language, such as #DIV/0!. */
    private static final List<String> ERRORS = List.of("#[^ -@a-z][^ -,1-@a-z][^ -,1-@a-z]*[!?]", "Err:5[0-9][0-9]");

    static TextSet of(String... globs) {
        return new TextSet(List.of(), List.of(globs));
    }

    /** The spellings of a missing value among categories. */
    static TextSet blanks(MissingValues missing) {
        return new TextSet(
                missing.spellings().stream().map(Fold.CANONICAL::apply).toList(), ERRORS);
    }

    /** The same among numbers and dates. DuckDB spells some NaNs with a sign. */
    static TextSet blanksAmongNumbers(MissingValues missing) {
        return new TextSet(
                Stream.concat(missing.spellings().stream(), Stream.of("-nan")).toList(),
                Stream.concat(
                                ERRORS.stream(),
                                MissingValues.AMONG_NUMBERS.stream().map(TextSet::inAnyCase))
                        .toList());
    }

    private static TextSet infinity(String... signs) {
        return of(Stream.of(signs)
                .flatMap(sign -> Stream.of("inf", "infinity", "∞").map(word -> sign + inAnyCase(word)))
                .toArray(String[]::new));
    }

    private static String inAnyCase(String word) {
        return word.chars()
                .mapToObj(letter -> Character.isLetter(letter)
                        ? "[" + (char) letter + (char) Character.toUpperCase(letter) + "]"
                        : Character.toString(letter))
                .collect(Collectors.joining());
    }

    /** In the syntax that Java, RE2 and PostgreSQL share. */
    String regex() {
        return Stream.concat(
                        literals.stream().map(text -> text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0")),
                        globs.stream().map(glob -> glob.replace(".", "[.]").replace("*", ".*")))
                .collect(Collectors.joining("|", "(?s)^(?:", ")$"));
    }
}
