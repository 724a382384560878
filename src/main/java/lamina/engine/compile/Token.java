package lamina.engine.compile;

import java.util.List;
import java.util.stream.Stream;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CommonToken;
import org.apache.commons.text.StringEscapeUtils;
import org.drools.drl.parser.lang.DRL6Lexer;

/** A word, literal or sign, as Drools' lexer reads it. It spans the letters from start up to end. */
record Token(String text, int type, int line, int start, int end) {
    /** Without spaces and comments. A text in single quotes gets double ones. */
    static List<Token> of(String code) {
        return Stream.generate(new DRL6Lexer(new ANTLRStringStream(code))::nextToken)
                .takeWhile(token -> token.getType() != DRL6Lexer.EOF)
                .filter(token -> token.getChannel() != DRL6Lexer.HIDDEN)
                .map(CommonToken.class::cast)
                .map(token -> new Token(
                        token.getText(),
                        token.getType(),
                        token.getLine(),
                        token.getStartIndex(),
                        token.getStopIndex() + 1))
                .toList();
    }

    static List<String> texts(List<Token> tokens) {
        return tokens.stream().map(Token::text).toList();
    }

    boolean is(String... texts) {
        return List.of(texts).contains(text);
    }

    boolean isWord() {
        return type == DRL6Lexer.ID;
    }

    /** What a string literal stands for. */
    String string() {
        return StringEscapeUtils.unescapeJava(text.substring(1, text.length() - 1));
    }

    boolean isString() {
        return type == DRL6Lexer.STRING;
    }
}
