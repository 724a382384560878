package lamina.engine.compile;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.drools.drl.ast.descr.BaseDescr;

/**
 * Prepares the code of a consequence or a function, which Drools' syntax tree holds as one text. It works on the tokens,
 * since MVEL's parser drops a statement that runs on from the last without a word.
 */
final class Statements {
    private static final String LIMIT = LoopLimit.class.getName() + ".holds()";
    private static final String[] ACTIONS = {"insert", "insertLogical", "delete", "retract", "update", "modify"};
    private static final String[] CONTROLS = {"if", "for", "foreach", "while", "until"};
    private static final String[] OPERATORS = {"and", "or", "in", "is", "contains", "instanceof", "soundslike"};

    /** An open bracket, and the token before it. */
    private record Bracket(Token sign, Token before) {}

    private final ParsedFile parsed;
    private final StringBuilder code = new StringBuilder();
    private final Deque<Bracket> open = new ArrayDeque<>();

    /** Whether a statement could end with the last token. */
    private boolean complete;

    /** Whether the next semicolon is followed by the condition of a `for`. */
    private boolean initialising;

    private Statements(ParsedFile parsed) {
        this.parsed = parsed;
    }

    /**
     * The code with a {@link LoopLimit} in each loop. Drools ends an MVEL statement at every line break outside brackets,
     * even after `if (...)`, so MVEL keeps only those that do end one.
     */
    static String compilable(ParsedFile parsed, BaseDescr owner, String code, boolean mvel) {
        List<Token> all = parsed.tokens(owner);
        List<String> words = Token.texts(Token.of(code));
        int first = Collections.lastIndexOfSubList(Token.texts(all), words);
        List<Token> tokens = all.subList(first, first + words.size());
        Statements statements = new Statements(parsed);
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            Token before = at > 0 ? tokens.get(at - 1) : new Token(";", 0, owner.getLine(), 0, 0);
            Token after = tokens.get(Math.min(at + 1, tokens.size() - 1));
            statements.checkFact(before, token, after);
            statements.code.append(
                    mvel ? statements.separator(before, token) : "\n".repeat(token.line() - before.line()));
            statements.code.append(before.end() < token.start() ? " " : "");
            statements.add(before, token, after);
        }
        if (!statements.open.isEmpty()) {
            Token sign = statements.open.peek().sign;
            throw parsed.refusal(sign.line(), "syntax error: a " + sign.text() + " on this line is never closed.");
        }
        return statements.code + (mvel && statements.complete ? ";" : "");
    }

    private void checkFact(Token before, Token token, Token after) {
        if (after.is("(") && !before.is("new", ".") && inserted(token)) {
            throw parsed.refusal(
                    token.line(),
                    "write `new` before " + token.text() + ", as in insert(new " + token.text() + "(...)).");
        } else if (token.is("new") && !before.is("(", "[", "=", "?", ":", ",", "return") && inserted(after)) {
            throw parsed.refusal(token.line(), "this " + after.text() + " is never inserted. " + FactTypes.ONE_BY_ONE);
        }
    }

    private boolean inserted(Token name) {
        return FactTypes.INSERTED.stream().anyMatch(fact -> name.is(fact.getSimpleName()));
    }

    private String separator(Token before, Token token) {
        boolean ends = complete && token.line() > before.line() && (plain(token) || token.is("++", "--"));
        if (token.is("#") && (!complete || token.line() > before.line())) {
            throw parsed.refusal(token.line(), "syntax error: begin a comment with //.");
        } else if (before.is("def", "function") && token.isWord()) {
            throw parsed.refusal(
                    token.line(), "a rule cannot hold a function. Write `function` and its Java above the rule.");
        } else if (token.is("->", "switch", "try", "throw", "break", "continue") && !before.is(".")) {
            throw parsed.refusal(
                    token.line(),
                    "MVEL has no `" + token.text()
                            + "`. Do without it, or write this part as a function, which is Java.");
        }
        if (open.isEmpty() && (ends || before.is(";"))) {
            return ends ? ";\n" : "\n";
        } else if ((ends && open.element().sign.is("{")) || (token.is(ACTIONS) && (complete || before.is(",")))) {
            throw parsed.refusal(before.line(), "this statement runs into the next. End each with a semicolon.");
        }
        return "";
    }

    /** Whether it is a name, a keyword or a literal, and no operator. */
    private static boolean plain(Token token) {
        return token.isString() || (Character.isJavaIdentifierPart(token.text().charAt(0)) && !token.is(OPERATORS));
    }

    private void add(Token before, Token token, Token after) {
        code.append(token.text());
        complete = (plain(token) && !token.is("else", "do", "new")) || token.is("++", "--");
        if (token.is("(", "[", "{")) {
            open.push(new Bracket(token, before));
            initialising |= before.is("for");
            code.append(before.is("while", "until") ? LIMIT + " && " : "");
        } else if (token.is(")", "]", "}")) {
            Bracket closed = open.poll();
            if (closed == null || !"()[]{}".contains(closed.sign.text() + token.text())) {
                throw parsed.refusal(
                        token.line(),
                        "syntax error: a " + token.text() + " on this line closes nothing. Count the brackets.");
            }
            initialising &= !closed.before.is("for");
            complete = token.is("}") ? closed.before.is("=", "]") : !closed.before.is(CONTROLS);
        } else if (token.is(";") && initialising) {
            initialising = false;
            code.append(after.is(";") ? LIMIT : LIMIT + " && ");
        }
    }
}
