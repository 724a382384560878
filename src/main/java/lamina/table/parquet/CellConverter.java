package lamina.table.parquet;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.JulianFields;
import java.util.Objects;
import java.util.UUID;
import lamina.table.Names;
import lamina.table.read.Cell;
import lamina.table.read.Numeral;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.hipparchus.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/** Turns a column's stored value into the cell that the same table would have as CSV. */
final class CellConverter extends PrimitiveConverter {
    static final Cell NULL = Cell.missing("");

    private static final Cell TRUE = Cell.of("true");
    private static final Cell FALSE = Cell.of("false");
    private static final double SECONDS_A_DAY = 86_400;
    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_EXPONENTS = 0x1f;
    private static final int HALF_BIAS = 15;
    /** The cells of so many of a dictionary's values are kept, which takes about as much memory as a page. */
    private static final int MOST_KNOWN = 4096;

    private final String name;
    private final ValueType type;
    private final Type stored;
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
    private @Nullable Dictionary dictionary;
    private Cell[] known = {};
    private Cell cell = NULL;

    CellConverter(Field field) {
        name = field.name();
        type = field.type();
        stored = field.stored().getType();
    }

    /** That of the value that was added last. */
    Cell cell() {
        return cell;
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary values) {
        dictionary = values;
        known = new Cell[Math.min(MOST_KNOWN, values.getMaxId() + 1)];
    }

    @Override
    public void addValueFromDictionary(int code) {
        if (code < known.length && known[code] != null) {
            cell = known[code];
            return;
        }
        Dictionary values = Objects.requireNonNull(dictionary);
        switch (stored) {
            case BOOLEAN -> addBoolean(values.decodeToBoolean(code));
            case INT32 -> addInt(values.decodeToInt(code));
            case INT64 -> addLong(values.decodeToLong(code));
            case FLOAT -> addFloat(values.decodeToFloat(code));
            case DOUBLE -> addDouble(values.decodeToDouble(code));
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> addBinary(values.decodeToBinary(code));
        }
        if (code < known.length) {
            known[code] = cell;
        }
    }

    @Override
    public void addBoolean(boolean value) {
        cell = value ? TRUE : FALSE;
    }

    @Override
    public void addDouble(double value) {
        cell = number(value);
    }

    /** The float nearest to 0.1 is 0.1, as in CSV, and not 0.10000000149. */
    @Override
    public void addFloat(float value) {
        cell = number(
                Float.isFinite(value) ? NumberInput.parseDouble(NumberOutput.toString(value, true), true) : value);
    }

    @Override
    public void addInt(int value) {
        addLong(type.kind() == ValueType.Kind.UNSIGNED ? Integer.toUnsignedLong(value) : value);
    }

    @Override
    public void addLong(long value) {
        cell = switch (type.kind()) {
            case UNSIGNED -> number(new BigDecimal(Long.toUnsignedString(value)));
            case DECIMAL -> number(BigDecimal.valueOf(value, type.scale()));
            case DATE -> Cell.of(LocalDate.ofEpochDay(value).toString());
            case TIME -> Cell.of(DateTimeFormatter.ISO_LOCAL_TIME.format(time(value)));
            case TIME_SPAN -> number(value / (SECONDS_A_DAY * ArithmeticUtils.pow(10L, type.scale())));
            case LOCAL_TIMESTAMP -> Cell.of(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time(value)));
            case UTC_TIMESTAMP -> utc(time(value));
            default -> number(Long.toString(value), (double) value);
        };
    }

    @Override
    public void addBinary(Binary value) {
        ByteBuffer bytes = value.toByteBuffer();
        cell = switch (type.kind()) {
            case DECIMAL -> number(new BigDecimal(new BigInteger(value.getBytes()), type.scale()));
            case HALF_FLOAT -> number(half(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()));
            case UUID -> Cell.of(new UUID(bytes.getLong(), bytes.getLong()).toString());
            case JULIAN_TIMESTAMP -> {
                long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
                yield utc(LocalDate.EPOCH
                        .with(JulianFields.JULIAN_DAY, bytes.getInt())
                        .atStartOfDay()
                        .plusNanos(nanos));
            }
            default -> text(bytes);
        };
    }

    private Cell text(ByteBuffer bytes) {
        try {
            return Cell.of(utf8.decode(bytes).toString());
        } catch (CharacterCodingException e) {
            return Cell.unreadable("column " + Names.quote(name)
                    + " holds bytes that are not UTF-8 text. Store it as text, or leave it out with --ignore.");
        }
    }

    private LocalDateTime time(long ticks) {
        long perSecond = ArithmeticUtils.pow(10L, type.scale());
        long nanos = Math.floorMod(ticks, perSecond) * ArithmeticUtils.pow(10L, ValueType.NANOS - type.scale());
        return LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), (int) nanos, ZoneOffset.UTC);
    }

    private static Cell utc(LocalDateTime time) {
        return Cell.of(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "Z");
    }

    /** The shortest decimal that rounds to this 16-bit float. */
    private static double half(short bits) {
        int exponent = (bits >> HALF_FRACTION_BITS) & HALF_EXPONENTS;
        int fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
        if (exponent == HALF_EXPONENTS) {
            return fraction != 0 ? Double.NaN : Math.copySign(Double.POSITIVE_INFINITY, bits);
        }
        double step = Math.scalb(1.0, Math.max(1, exponent) - HALF_BIAS - HALF_FRACTION_BITS);
        double exact = step * (exponent == 0 ? fraction : fraction + (1 << HALF_FRACTION_BITS));
        // Beneath a power of two, the floats lie twice as close.
        double least = exact - (fraction == 0 && exponent > 1 ? step / 4 : step / 2);
        for (int digits = 1; ; digits++) {
            double rounded = new BigDecimal(exact)
                    .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                    .doubleValue();
            if (rounded > least && rounded < exact + step / 2) {
                return Math.copySign(rounded, bits);
            }
        }
    }

    private static Cell number(double value) {
        return Double.isNaN(value) ? NULL : number(Numeral.spell(value), value);
    }

    private static Cell number(BigDecimal value) {
        String text = value.toPlainString();
        return number(text, NumberInput.parseDouble(text, true));
    }

    private static Cell number(String text, double value) {
        return new Cell(text, Cell.Kind.PLAIN, Numeral.stored(value, ""));
    }
}
