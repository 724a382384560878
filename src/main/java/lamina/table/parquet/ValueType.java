package lamina.table.parquet;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/**
 * What a column's stored values mean.
 *
 * @param scale the decimal places of a decimal number, or of the seconds in a time
 */
record ValueType(Kind kind, int scale) {
    enum Kind {
        /** A truth value, or a number that means itself. */
        PLAIN,
        UNSIGNED,
        DECIMAL,
        HALF_FLOAT,
        DATE,
        TIME,
        TIME_SPAN,
        LOCAL_TIMESTAMP,
        UTC_TIMESTAMP,
        /** The timestamp of Hive and Spark: the nanosecond of a day, and a Julian day. */
        JULIAN_TIMESTAMP,
        TEXT,
        UUID,
        /** Lists, maps, records and other values that no cell can hold. */
        COMPOUND
    }

    private static final int MILLIS = 3;
    private static final int MICROS = 6;
    static final int NANOS = 9;
    private static final Pattern TIME_SPAN = Pattern.compile("(?:timedelta64|duration)\\[([mun]?s)]");
    private static final List<String> UNITS = List.of("s", "ms", "us", "ns");

    private ValueType(Kind kind) {
        this(kind, 0);
    }

    static ValueType of(SchemaElement column) {
        if (!column.isSetType()
                || column.getNum_children() > 0
                || column.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return new ValueType(Kind.COMPOUND);
        } else if (column.getType() == Type.INT96) {
            return new ValueType(Kind.JULIAN_TIMESTAMP);
        } else if (column.isSetLogicalType() && column.getLogicalType().isSet()) {
            return of(column, column.getLogicalType());
        }
        return column.isSetConverted_type() ? of(column, column.getConverted_type()) : bare(column);
    }

    /** Parquet has no time span. pandas stores one as a bare integer, and names its unit only in this dtype. */
    ValueType inPandas(String dtype) {
        Matcher span = TIME_SPAN.matcher(dtype);
        return kind == Kind.PLAIN && span.lookingAt()
                ? new ValueType(Kind.TIME_SPAN, MILLIS * UNITS.indexOf(span.group(1)))
                : this;
    }

    /** Older writers do not mark text as such. */
    private static ValueType bare(SchemaElement column) {
        boolean bytes = column.getType() == Type.BYTE_ARRAY || column.getType() == Type.FIXED_LEN_BYTE_ARRAY;
        return new ValueType(bytes ? Kind.TEXT : Kind.PLAIN);
    }

    private static ValueType of(SchemaElement column, LogicalType type) {
        return switch (type.getSetField()) {
            case INTEGER -> new ValueType(type.getINTEGER().isIsSigned() ? Kind.PLAIN : Kind.UNSIGNED);
            case DECIMAL -> new ValueType(Kind.DECIMAL, type.getDECIMAL().getScale());
            case FLOAT16 -> new ValueType(Kind.HALF_FLOAT);
            case DATE -> new ValueType(Kind.DATE);
            case TIME -> new ValueType(Kind.TIME, scale(type.getTIME().getUnit()));
            case TIMESTAMP ->
                new ValueType(
                        type.getTIMESTAMP().isIsAdjustedToUTC() ? Kind.UTC_TIMESTAMP : Kind.LOCAL_TIMESTAMP,
                        scale(type.getTIMESTAMP().getUnit()));
            case UUID -> new ValueType(Kind.UUID);
            case STRING, ENUM, JSON, UNKNOWN -> bare(column);
            default -> new ValueType(Kind.COMPOUND);
        };
    }

    /** By the marks that the format had before logical types. */
    private static ValueType of(SchemaElement column, ConvertedType type) {
        return switch (type) {
            case UINT_8, UINT_16, UINT_32, UINT_64 -> new ValueType(Kind.UNSIGNED);
            case DECIMAL -> new ValueType(Kind.DECIMAL, column.getScale());
            case DATE -> new ValueType(Kind.DATE);
            case TIME_MILLIS -> new ValueType(Kind.TIME, MILLIS);
            case TIME_MICROS -> new ValueType(Kind.TIME, MICROS);
            case TIMESTAMP_MILLIS -> new ValueType(Kind.UTC_TIMESTAMP, MILLIS);
            case TIMESTAMP_MICROS -> new ValueType(Kind.UTC_TIMESTAMP, MICROS);
            case UTF8, ENUM, JSON, INT_8, INT_16, INT_32, INT_64 -> bare(column);
            default -> new ValueType(Kind.COMPOUND);
        };
    }

    private static int scale(TimeUnit unit) {
        return unit.isSetMILLIS() ? MILLIS : unit.isSetMICROS() ? MICROS : NANOS;
    }
}
