package lamina.engine.compile;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.expert.KnowledgeException;
import lamina.expert.Primitive;
import lamina.expert.apply.NameResolver;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.drools.drl.ast.descr.AtomicExprDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.BindingDescr;
import org.drools.drl.ast.descr.ConstraintConnectiveDescr;
import org.drools.drl.ast.descr.EvalDescr;
import org.drools.drl.ast.descr.FromDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RelationalExprDescr;
import org.drools.drl.parser.Drl6ExprParser;
import org.jspecify.annotations.Nullable;
import org.kie.internal.builder.conf.LanguageLevelOption;

/** Refuses a test in an expert's rule that has only one answer, such as a comparison with a name that nothing has. */
public final class ConditionCheck {
    private static final List<String> METHODS = List.of("pls0", "pls1", "mrp", "hfc", "boosting");
    private static final Operand UNKNOWN = new Operand(Object.class, "", List.of());

    /** One side of a test: a fact, a field such as "Primitive.name", or one of some literals. */
    private record Operand(Class<?> type, String field, List<Token> literals) {
        Operand item() {
            return type == List.class ? new Operand(String.class, field, literals) : UNKNOWN;
        }

        Operand get(String name) {
            Method getter = field.isEmpty() ? MethodUtils.getAccessibleMethod(type, name) : null;
            return getter == null
                    ? UNKNOWN
                    : new Operand(getter.getReturnType(), type.getSimpleName() + "." + name, List.of());
        }
    }

    private final Map<String, Operand> variables = new HashMap<>();
    private final List<String> settings;
    private final @Nullable NameResolver data;

    private ConditionCheck(List<String> settings, @Nullable NameResolver data) {
        this.settings = settings;
        this.data = data;
    }

    /** Checks the rule's conditions and those of its `if` statements. Without data, columns and values go unchecked. */
    public static void check(RuleIndex.Entry rule, List<String> settings, @Nullable NameResolver data) {
        ConditionCheck check = new ConditionCheck(settings, data);
        String text = rule.text().text();
        try {
            rule.conditions().forEach(check::walk);
            Token.of(text).stream()
                    .filter(word -> word.is("if"))
                    .forEach(word -> check.parse(text.substring(word.end())));
        } catch (KnowledgeException wrong) {
            throw rule.refusal(List.of(wrong.facts().get(0).toString()), String.valueOf(wrong.getMessage()));
        }
    }

    /** Walks the expression that the code begins with. One that only MVEL can parse goes unchecked. */
    private void parse(String code) {
        Optional.ofNullable(new Drl6ExprParser(LanguageLevelOption.DRL6).parse(code))
                .ifPresent(this::walk);
    }

    private Operand walk(BaseDescr node) {
        if (node instanceof PatternDescr pattern) {
            Operand drawn = pattern.getSource() instanceof FromDescr from
                    ? operand(Token.of(from.getExpression())).item()
                    : UNKNOWN;
            Optional<Class<?>> fact = Imports.implicit(String.valueOf(pattern.getObjectType()));
            variables.put(
                    "this", fact.map(type -> new Operand(type, "", List.of())).orElse(drawn));
            variables.put(pattern.getIdentifier(), variables.get("this"));
            pattern.getDescrs().forEach(constraint -> parse(constraint.getText()));
            variables.remove("this");
        } else if (node instanceof EvalDescr eval) {
            parse(eval.getContent().toString());
        } else if (node instanceof ConstraintConnectiveDescr connective) {
            connective.getDescrs().forEach(this::walk);
        } else if (node instanceof RelationalExprDescr relation) {
            test(walk(relation.getLeft()), relation.getOperator(), walk(relation.getRight()));
        } else if (node instanceof BindingDescr bound) {
            Operand value = operand(Token.of(bound.getExpression()));
            variables.put(bound.getVariable(), value);
            return value;
        }
        return node instanceof AtomicExprDescr atom ? operand(Token.of(atom.getExpression())) : UNKNOWN;
    }

    /** The tree leaves a literal, a list, a path or a method call as one text. A call such as equals is a test itself. */
    private Operand operand(List<Token> tokens) {
        List<String> words = Token.texts(tokens);
        int last = tokens.size() - 1;
        int dot = words.lastIndexOf(".");
        if (last < 1) {
            String name = String.join("", words);
            Operand field = variables.getOrDefault("this", UNKNOWN).get(name);
            boolean literal = tokens.stream().noneMatch(token -> token.isWord() || token.is("this", "null"));
            return literal ? new Operand(String.class, "", tokens) : variables.getOrDefault(name, field);
        } else if (tokens.stream().allMatch(token -> token.isString() || token.is("[", ",", "]"))) {
            return new Operand(
                    List.class, "", tokens.stream().filter(Token::isString).toList());
        } else if (last > 2 && tokens.get(last - 2).is("[")) {
            return operand(tokens.subList(0, last - 2)).item();
        } else if (tokens.get(last - 1).is("(")) {
            return operand(tokens.subList(0, last - 1));
        } else if (dot > 0 && dot < last - 2 && tokens.get(dot + 2).is("(")) {
            Operand receiver = operand(tokens.subList(tokens.get(0).is("!") ? 1 : 0, dot));
            test(receiver, words.get(dot + 1), operand(tokens.subList(dot + 3, last)));
        }
        return dot == last - 1 ? operand(tokens.subList(0, dot)).get(words.get(last)) : UNKNOWN;
    }

    private void test(Operand left, String operator, Operand right) {
        switch (operator) {
            case "memberOf" -> test(right, "contains", left);
            case "contains", "excludes" -> test(left.item(), "==", right);
            case "containsAll" -> test(left.item(), "==", right.item());
            case "==", "!=", "equals", "equalsIgnoreCase", "matches" -> {
                compare(left, operator, right);
                compare(right, operator, left);
            }
            default -> {}
        }
    }

    private void compare(Operand subject, String operator, Operand value) {
        String field = StringUtils.substringAfter(subject.field, ".");
        if (value.type == Primitive.class && (subject.type == String.class || subject.type == List.class)) {
            throw new KnowledgeException(field, "a text never equals a Primitive. Write .name after the variable.");
        }
        for (Token literal : field.isEmpty() ? List.<Token>of() : value.literals) {
            String clue = literal.text();
            if ((subject.type == List.class) != (value.type == List.class)) {
                throw new KnowledgeException(
                        clue,
                        field + (field.endsWith("s") ? " is a list" : " is no list")
                                + ", so this test would always give one answer. Write " + field
                                + (field.endsWith("s") ? " contains" : " ==")
                                + " \"one\", and join such tests with || or &&.");
            } else if (subject.type == boolean.class && !literal.is("true", "false", "\"true\"", "\"false\"")) {
                throw new KnowledgeException(clue, field + " is true or false. Write one of those, with no quotes.");
            } else if (subject.type.isEnum()) {
                throw new KnowledgeException(clue, field + " is not a text. Write " + field + ".label() in its place.");
            } else if (literal.isString() && !operator.equals("matches")) {
                boolean anyCase = operator.equals("equalsIgnoreCase");
                lookUp(
                        clue,
                        subject.field,
                        anyCase && data != null ? data.inAnyCase(literal.string()) : literal.string());
            } else if (clue.matches("\"[\\w |-]+\"")) {
                // A regular expression may be meant for other tables too; one that is only names is not.
                Stream.of(literal.string().split("\\|")).forEach(name -> lookUp(clue, subject.field, name));
            }
        }
    }

    private void lookUp(String clue, String field, String name) {
        if (field.equals("Setting.name")) {
            among(clue, name, settings, "setting");
        } else if (field.equals("Accepted.method") && name.equals(Origin.BOOSTING)) {
            throw new KnowledgeException(clue, "a correction is never an Accepted. Match its Candidate.");
        } else if (field.endsWith(".method")) {
            among(clue, name, METHODS, "method");
        } else if (field.endsWith(".level")) {
            among(clue, name, Stream.of(Level.values()).map(Level::label).toList(), "level");
        } else if (data != null && field.equals("Primitive.values")) {
            among(clue, name, data.texts(), "value");
        } else if (data != null
                && (field.equals("Primitive.name")
                        || field.endsWith(".columns")
                        || (field.endsWith(".column") && !data.derived(name)))) {
            data.input(clue, name);
        }
    }

    private static void among(String clue, String name, List<String> known, String what) {
        if (!known.contains(name)) {
            throw new KnowledgeException(
                    clue, "there is no " + what + " " + Names.quote(name) + ". " + Names.suggest(name, known));
        }
    }
}
