package lamina.table;

/** Which mark stands before the decimals. The other may stand between thousands. */
public enum DecimalMark {
    POINT,
    COMMA;

    static DecimalMark of(char mark) {
        return mark == ',' ? COMMA : POINT;
    }

    DecimalMark other() {
        return this == POINT ? COMMA : POINT;
    }
}
