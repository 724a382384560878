package lamina.export;

import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The ever looser senses in which {@code predict} takes two texts for one. Each decomposes a text, so an engine that
 * knows nothing of Unicode can apply it a character at a time.
 */
enum Fold {
    /** An accent may be a character of its own, and all spaces are one. */
    CANONICAL,
    /** Wide letters, ligatures and raised digits are the plain ones. */
    COMPATIBLE,
    /** Letter case does not count either. */
    CASELESS;

    /** Accents and parts of Korean and Japanese syllables, which make one letter with the character before them. */
    static final String COMBINING = "[\u0300-\u036f\u1160-\u11ff\u3099\u309a]";

    private static final Pattern SPACE = Pattern.compile("\\p{Zs}");
    private static final Pattern INVISIBLE = Pattern.compile("[\\x{200B}\\x{FEFF}]");
    private static final Pattern MARK = Pattern.compile("\\p{M}");
    private static final int LAST_DECOMPOSABLE = 0x2FA1D;

    /** Every character that some fold changes. */
    private static final List<String> CHANGING = IntStream.rangeClosed(1, LAST_DECOMPOSABLE)
            .filter(code -> Character.getType(code) == Character.SPACE_SEPARATOR
                    || Character.getType(code) == Character.FORMAT
                    || Character.toLowerCase(Character.toUpperCase(code)) != code
                    || !Normalizer.isNormalized(Character.toString(code), Normalizer.Form.NFKD))
            .mapToObj(Character::toString)
            .toList();

    String apply(String text) {
        String visible = INVISIBLE.matcher(SPACE.matcher(text).replaceAll(" ")).replaceAll("");
        String decomposed =
                Normalizer.normalize(visible, this == CANONICAL ? Normalizer.Form.NFD : Normalizer.Form.NFKD);
        // Which small sigma a capital becomes depends on its place in the word.
        return this == CASELESS ? decomposed.toLowerCase(Locale.ROOT).replace('ς', 'σ') : decomposed;
    }

    /** By code point, what this fold makes of each character that can be part of a spelling of these folded texts. */
    Map<Integer, String> replacements(Collection<String> folded) {
        String all = " \n" + String.join("\n", folded);
        Set<Integer> alphabet = all.codePoints().boxed().collect(Collectors.toSet());
        String bare = MARK.matcher(all).replaceAll("");
        Map<Integer, String> replacements = new LinkedHashMap<>();
        for (String character : CHANGING) {
            String result = apply(character);
            if (!result.equals(character)
                    && result.codePoints().allMatch(alphabet::contains)
                    && bare.contains(MARK.matcher(result).replaceAll(""))) {
                replacements.put(character.codePointAt(0), result);
            }
        }
        return replacements;
    }

    /** The pairs of accents in these folded texts that may also be written in the other order, by that order. */
    static Map<String, String> reorderings(Collection<String> folded) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String text : folded) {
            for (int at = 0; at + 1 < text.length(); at++) {
                String other = "" + text.charAt(at + 1) + text.charAt(at);
                if (!Normalizer.isNormalized(other, Normalizer.Form.NFD)) {
                    pairs.put(other, text.substring(at, at + 2));
                }
            }
        }
        return pairs;
    }
}
