package lamina.engine.compile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lamina.table.InputException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the slips of the pen that MVEL would pass over, dropping a statement, or that Drools could not name. */
final class ConsequenceCheck {
    private static final Pattern TYPOGRAPHIC = Pattern.compile("[“”„‘’«»\\u00A0]");
    private static final Pattern THEN = Pattern.compile("(?<![\\w$.])then\\b");
    private static final Pattern STATEMENT = Pattern.compile(
            "(?<![\\w$.])(?:(?:drools\\.)?(?:insert|insertLogical|delete|retract|update|modify)|new\\s+(?<fact>\\w+))\\s*\\(");
    private static final Pattern OPENING = Pattern.compile("(?:[;{}=]|\\bthen|\\belse)\\z");
    private static final Pattern TAKING = Pattern.compile("(?:[(\\[=?:,]|\\breturn)\\z");
    private static final Pattern CONTROL = Pattern.compile("\\b(?:if|for|foreach|while|until)\\s*\\z");

    /** How many letters before a place tell what stands there. */
    private static final int LOOK_BACK = 40;

    private final RuleIndex.Entry rule;
    private final String code;

    private ConsequenceCheck(RuleIndex.Entry rule) {
        this.rule = rule;
        this.code = RuleSource.skeleton(rule.text().text());
    }

    /** Refuses the quotes and spaces that a word processor puts in, outside texts and comments. */
    static void check(RuleFile file) {
        Matcher mark = TYPOGRAPHIC.matcher(RuleSource.skeleton(file.text()));
        if (mark.find()) {
            throw new InputException(file.path() + ":" + RuleSource.line(file.text(), mark.start()) + ": "
                    + (Character.isSpaceChar(mark.group().charAt(0))
                            ? "this line has a no-break space. Write a plain space"
                            : mark.group() + " is a typographic quote. Write \"")
                    + " in its place.");
        }
    }

    /** Refuses a statement that runs on from the last, and a fact that is made but never inserted. */
    static void check(RuleIndex.Entry rule) {
        ConsequenceCheck punctuation = new ConsequenceCheck(rule);
        Matcher then = THEN.matcher(punctuation.code);
        if (then.find()) {
            Matcher found = STATEMENT.matcher(punctuation.code).region(then.end(), punctuation.code.length());
            while (found.find()) {
                punctuation.check(found.start(), found.group("fact"));
            }
        }
    }

    private void check(int at, @Nullable String made) {
        int end = code.substring(0, at).stripTrailing().length();
        if (made == null) {
            if (!endsWith(end, OPENING) && !endsCondition(end) && !endsLine(end, at)) {
                throw rule.refusal(rule.line(end - 1), "this statement runs into the next. End each with a semicolon.");
            }
        } else if (!endsWith(end, TAKING)
                && FactTypes.named(made).filter(FactTypes.INSERTED::contains).isPresent()) {
            throw rule.refusal(rule.line(at), "this " + made + " is never inserted. " + FactTypes.ONE_BY_ONE);
        }
    }

    private boolean endsWith(int end, Pattern ending) {
        return ending.matcher(code).region(Math.max(0, end - LOOK_BACK), end).find();
    }

    /** Whether the condition of an if or a loop ends here. */
    private boolean endsCondition(int end) {
        int open = end;
        int depth = 0;
        do {
            char letter = code.charAt(--open);
            depth += letter == ')' ? 1 : letter == '(' ? -1 : 0;
        } while (depth > 0 && open > 0);
        return code.charAt(open) == '(' && endsWith(open, CONTROL);
    }

    /** Drools ends a statement at the end of its line, but not between braces. */
    private boolean endsLine(int end, int next) {
        String before = code.substring(0, end);
        return code.substring(end, next).contains("\n")
                && StringUtils.countMatches(before, '{') == StringUtils.countMatches(before, '}');
    }
}
