package lamina.expert.apply;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.expert.Definition;
import lamina.expert.Derived;
import lamina.expert.KnowledgeException;
import lamina.model.Op;
import lamina.model.Term;
import lamina.model.window.WeightTable;
import lamina.table.Names;

/**
 * Parses an expert's expression into a term, so that a model holds no code. The syntax is that part of MVEL which
 * a term can say. Names are not looked up here: each becomes an input.
 */
final class Expression {
    private static final int LONGEST = 1000;
    private static final int DEEPEST = 30;
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*";
    private static final Pattern TOKEN = Pattern.compile("(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|(?:Math\\.)?"
            + NAME + "|`[^`]+`|\"[^\"]*\"|'[^']*'|\\*\\*|[<>=!]=|&&|\\|\\||\\S");
    private static final List<List<String>> LEVELS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("==", "!="),
            List.of("<", "<=", ">", ">="),
            List.of("+", "-"),
            List.of("*", "/", "%"));
    private static final List<String> FUNCTIONS =
            List.of("abs", "sqrt", "log", "log10", "exp", "floor", "ceil", "round", "pow", "min", "max");

    private static final List<String> TIME_PARTS = List.of("hour", "weekday", "month", "dayOfYear");

    private static final List<String> OF_SEQUENCES = List.of("length", "count");

    private final Definition fact;
    private final String text;
    private final List<String> tokens;
    private int at;
    private int depth;

    private Expression(Definition fact, String text) {
        this.fact = fact;
        this.text = text;
        this.tokens = tokens(text);
    }

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    static Term parse(Derived derived) {
        return parse(derived, derived.expression());
    }

    /** One of a fact's expressions. */
    static Term parse(Definition fact, String text) {
        Expression parser = new Expression(fact, text);
        if (text.length() > LONGEST) {
            throw parser.wrong("it is longer than " + LONGEST + " letters. Split it into several derived columns.");
        }
        Term term = parser.binary(0);
        if (parser.at < parser.tokens.size()) {
            throw parser.unexpected();
        } else if (term.columns().isEmpty()) {
            throw parser.wrong("it reads no column.");
        }
        return term;
    }

    /** Also refuses a column's name of several words that was read as arithmetic, such as late-days. */
    static Term parse(Definition fact, String text, Set<String> columns) {
        Term term = parse(fact, text);
        Expression parser = new Expression(fact, text);
        for (String word : term.columns()) {
            if (!columns.contains(word)) {
                parser.refuseUnquoted(word, columns);
            }
        }
        return term;
    }

    private void refuseUnquoted(String word, Set<String> columns) {
        columns.stream()
                .filter(name -> tokens(name).contains(word) && Collections.indexOfSubList(tokens, tokens(name)) >= 0)
                .max(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()))
                .ifPresent(name -> {
                    throw wrong("the name " + Names.quote(name) + " is not one word. Put backticks around it: `" + name
                            + "`.");
                });
    }

    private Term binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Term left = binary(level + 1);
        while (LEVELS.get(level).contains(peek())) {
            String sign = tokens.get(at++);
            if (LEVELS.get(level).contains("==") && peek().matches("(?s)([\"']).*\\1")) {
                Term is = new Term.OneOf(left, List.of(unquoted(tokens.get(at++))));
                left = sign.equals("==") ? is : Term.Apply.of(Op.NOT, is);
            } else {
                left = joined(sign, left, binary(level + 1));
            }
        }
        return left;
    }

    private static Term joined(String sign, Term left, Term right) {
        return switch (sign) {
            case "||" -> chained(Op.OR, left, right);
            case "&&" -> chained(Op.AND, left, right);
            case "==" -> Term.Apply.of(Op.EQUAL, left, right);
            case "!=" -> Term.Apply.of(Op.NOT, Term.Apply.of(Op.EQUAL, left, right));
            case "<" -> Term.Apply.of(Op.LESS, left, right);
            case "<=" -> Term.Apply.of(Op.AT_MOST, left, right);
            case ">" -> Term.Apply.of(Op.LESS, right, left);
            case ">=" -> Term.Apply.of(Op.AT_MOST, right, left);
            case "+" -> chained(Op.ADD, left, right);
            case "-" -> Term.Apply.of(Op.SUBTRACT, left, right);
            case "*" -> chained(Op.MULTIPLY, left, right);
            case "/" -> Term.Apply.of(Op.DIVIDE, left, right);
            default -> Term.Apply.of(Op.MODULO, left, right);
        };
    }

    private static Term chained(Op op, Term left, Term right) {
        List<Term> before = left instanceof Term.Apply apply && apply.op() == op ? apply.args() : List.of(left);
        return new Term.Apply(
                op, Stream.concat(before.stream(), Stream.of(right)).toList());
    }

    private Term unary() {
        if (++depth > DEEPEST) {
            throw wrong("it nests more than " + DEEPEST + " deep.");
        }
        Term term;
        if (skip("-")) {
            term = negated(unary());
        } else if (skip("!")) {
            term = Term.Apply.of(Op.NOT, unary());
        } else {
            Term base = atom();
            term = skip("**") ? Term.Apply.of(Op.POWER, base, unary()) : base;
        }
        depth--;
        return term;
    }

    private static Term negated(Term term) {
        return term instanceof Term.Constant constant
                ? new Term.Constant(0 - constant.value())
                : Term.Apply.of(Op.SUBTRACT, new Term.Constant(0), term);
    }

    private Term atom() {
        String token = peek();
        if (skip("(")) {
            Term inner = binary(0);
            expect(")");
            return inner;
        } else if (token.matches("\\.?\\d.*") && Double.isFinite(Double.parseDouble(token))) {
            return new Term.Constant(Double.parseDouble(tokens.get(at++)));
        } else if (token.length() > 2 && token.startsWith("`")) {
            return new Term.Input(unquoted(tokens.get(at++)));
        } else if (!token.matches("(?:Math\\.)?" + NAME)) {
            throw unexpected();
        }
        at++;
        return skip("(") ? call(token) : token.equals("Math.PI") ? new Term.Constant(Math.PI) : new Term.Input(token);
    }

    private Term call(String token) {
        String name = token.replaceFirst("^Math\\.", "");
        if (OF_SEQUENCES.contains(token)) {
            return ofSequence(token);
        } else if (!FUNCTIONS.contains(name) && !TIME_PARTS.contains(token)) {
            throw wrong("there is no function " + Names.quote(token) + ". There are Math."
                    + String.join(", ", FUNCTIONS) + "; and " + String.join(", ", TIME_PARTS) + ", "
                    + String.join(", ", OF_SEQUENCES)
                    + ". Put `backticks` around a column's name that has a bracket.");
        }
        List<Term> args = new ArrayList<>();
        do {
            args.add(binary(0));
        } while (skip(","));
        expect(")");
        Op op =
                switch (name) {
                    case "pow" -> Op.POWER;
                    case "dayOfYear" -> Op.DAY_OF_YEAR;
                    case "log10" -> Op.LOG;
                    case "ceil", "round" -> Op.FLOOR;
                    default -> Op.valueOf(name.toUpperCase(Locale.ROOT));
                };
        if (!op.takes(args.size())) {
            throw wrong(token + " does not take " + Names.count(args.size(), "argument") + ".");
        }
        return switch (name) {
            case "log10" -> Term.Apply.of(Op.DIVIDE, new Term.Apply(op, args), new Term.Constant(StrictMath.log(10)));
            case "ceil" -> negated(Term.Apply.of(op, negated(args.get(0))));
            case "round" -> Term.Apply.of(op, Term.Apply.of(Op.ADD, args.get(0), new Term.Constant(0.5)));
            default -> new Term.Apply(op, args);
        };
    }

    /** A count needs the sequence's letters, so until its name is looked up it is that column under the pattern's name. */
    private Term ofSequence(String function) {
        boolean count = function.equals("count");
        if (!(atom() instanceof Term.Input sequence) || (count && !(skip(",") && peek().matches("(?s)([\"']).*\\1")))) {
            throw wrong("write it as " + (count ? "count(sequence, 'TATA.A')." : "length(sequence)."));
        }
        Term term = count ? new Term.Named(unquoted(tokens.get(at++)), sequence) : WeightTable.length(sequence);
        if (term instanceof Term.Named pattern) {
            MotifPattern.of(fact, pattern.name());
        }
        expect(")");
        return term;
    }

    private static String unquoted(String token) {
        return token.substring(1, token.length() - 1);
    }

    private String peek() {
        return at < tokens.size() ? tokens.get(at) : "";
    }

    private boolean skip(String token) {
        boolean there = peek().equals(token);
        at += there ? 1 : 0;
        return there;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw unexpected();
        }
    }

    private KnowledgeException unexpected() {
        return wrong(
                (peek().isEmpty() ? "it ends too early" : Names.quote(peek()) + " is out of place")
                        + ". Use only arithmetic, comparisons and Math functions, and put `backticks` around a name that is not one word.");
    }

    private KnowledgeException wrong(String problem) {
        String place = fact instanceof Derived
                ? "the derived column " + Names.quote(fact.name()) + " = " + Names.quote(text)
                : "the condition " + Names.quote(text) + " of " + Names.quote(fact.name());
        return new KnowledgeException(fact, "in " + place + ", " + problem);
    }
}
