package lamina.engine.compile;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lamina.model.provenance.RulePlace;
import lamina.table.InputException;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.parser.DroolsParserException;
import org.drools.drl.parser.lang.DRL6Lexer;
import org.drools.drl.parser.lang.DRL6Parser;

/** A rule file as Drools' syntax tree, with its tokens. */
record ParsedFile(RuleFile file, PackageDescr tree, List<Token> tokens) {
    /** Refuses a file at its first syntax error. */
    static ParsedFile of(RuleFile file) {
        DRL6Lexer lexer = new DRL6Lexer(new ANTLRStringStream(file.text()));
        DRL6Parser parser = new DRL6Parser(new CommonTokenStream(lexer));
        try {
            ParsedFile parsed = new ParsedFile(file, parser.compilationUnit(), Token.of(file.text()));
            parsed.check(lexer.getErrors(), parser.getErrors());
            return parsed;
        } catch (RecognitionException | StackOverflowError e) {
            throw new InputException(file.path() + ": this file nests too deeply to be read. Use fewer brackets.", e);
        }
    }

    private void check(List<DroolsParserException> letters, List<DroolsParserException> syntax) {
        int last = tokens.isEmpty() ? 1 : tokens.get(tokens.size() - 1).line();
        for (Token token : tokens) {
            // A quote that is left open turns all that follows inside out, so the first text of two lines is at fault.
            if (token.text().contains(letters.isEmpty() ? "\nend\n" : "\n")) {
                throw refusal(token.line(), RuleErrors.unreadable(""));
            }
        }
        for (DroolsParserException error : letters) {
            String rest = file.text()
                    .substring(Math.min(error.getOffset(), file.text().length()));
            throw refusal(rest.isEmpty() ? last : error.getLineNumber(), RuleErrors.unreadable(rest));
        }
        rules().forEach(this::checkEnd);
        for (DroolsParserException error : syntax) {
            int line = error.getLineNumber() < 1 ? last : Math.min(error.getLineNumber(), last);
            throw refusal(line, RuleErrors.syntax(String.valueOf(error.getMessage())));
        }
    }

    /** The parser reads on past an `end` that is missing or has a stray word after it, and so through the next rule. */
    private void checkEnd(RuleDescr rule) {
        List<Token> own = tokens(rule);
        int size = 1;
        while (size < own.size() - 1
                && !(own.get(size).is("rule") && own.get(size + 1).isString())) {
            size++;
        }
        if (size < own.size() - 1
                || (own.get(size).equals(tokens.get(tokens.size() - 1))
                        && !own.get(size).is("end"))) {
            throw RuleIndex.refusal(
                    place(rule),
                    own.get(size - 1).line(),
                    "this rule has no `end`, or a stray word follows it. Write `end` on a line after its last statement.");
        }
    }

    /** Without the queries. */
    List<RuleDescr> rules() {
        return tree.getRules().stream()
                .filter(rule -> rule.isRule() && rule.getName() != null)
                .toList();
    }

    /** The last rule that begins at a line or above it, if it has not ended before. */
    Optional<RuleDescr> ruleAt(int line) {
        return rules().stream()
                .filter(rule -> rule.getLine() <= line)
                .reduce((earlier, later) -> later)
                .filter(rule ->
                        line <= rule.getEndLine() || !file.text().startsWith("end", rule.getEndCharacter() - 3));
    }

    RulePlace place(RuleDescr rule) {
        return new RulePlace(rule.getName(), file.path(), rule.getLine());
    }

    /** The tokens of a rule or a function. */
    List<Token> tokens(BaseDescr part) {
        Token start = new Token("", 0, 0, part.getStartCharacter(), 0);
        int first = Collections.binarySearch(tokens, start, Comparator.comparingInt(Token::start));
        return tokens.subList(first, tokens.size()).stream()
                .takeWhile(token -> token.start() < part.getEndCharacter())
                .toList();
    }

    /** An error at a line, which names the rule that the line is in. */
    InputException refusal(int line, String problem) {
        return ruleAt(line)
                .map(rule -> RuleIndex.refusal(place(rule), line, problem))
                .orElseGet(() -> new InputException(file.path() + ":" + line + ": " + problem));
    }
}
