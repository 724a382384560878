package lamina.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_part;
import static org.apache.spark.sql.functions.hour;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.minute;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.unix_micros;

import java.util.List;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.read.MissingValues;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Reads a DataFrame's cells as lamina has them: numbers, texts, and times as days since 1970-01-01. */
final class Cells {
    private static final double SECONDS_A_DAY = 86_400;

    private Cells() {}

    /** The column of just this name, whatever dots it has. */
    static Column named(String name) {
        return col("`" + name.replace("`", "``") + "`");
    }

    /** The purpose, such as "for the target", is for the message. */
    static DataType type(StructType schema, String name, String purpose) {
        List<String> names = List.of(schema.fieldNames());
        if (!names.contains(name)) {
            throw new InputException(
                    "there is no column " + Names.quote(name) + " " + purpose + ". " + Names.suggest(name, names));
        }
        DataType type = schema.apply(name).dataType();
        if (!isText(type) && !isTime(type) && !(type instanceof NumericType)) {
            throw new InputException(
                    "column " + Names.quote(name) + " is of the type " + type.simpleString()
                            + ". lamina reads numbers, strings, booleans, dates and timestamps: give it plain columns, or leave this one out.");
        }
        return type;
    }

    static boolean isText(DataType type) {
        return type instanceof StringType || type instanceof BooleanType;
    }

    static boolean isTime(DataType type) {
        return type instanceof DateType || type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    /** As strings or doubles. A timestamp counts in UTC, and one without a zone as it is written. */
    static Column read(String name, DataType type) {
        Column column = named(name);
        if (isText(type)) {
            return column.cast(DataTypes.StringType);
        } else if (type instanceof DateType) {
            return unix_date(column).cast(DataTypes.DoubleType);
        } else if (type instanceof TimestampType) {
            return unix_micros(column).cast(DataTypes.DoubleType).divide(1e6 * SECONDS_A_DAY);
        } else if (type instanceof TimestampNTZType) {
            Column seconds = hour(column)
                    .multiply(3600)
                    .plus(minute(column).multiply(60))
                    .plus(date_part(lit("SECOND"), column).cast(DataTypes.DoubleType));
            return unix_date(column.cast(DataTypes.DateType)).plus(seconds.divide(SECONDS_A_DAY));
        }
        // A float is the decimal that it prints as, as it would be in a file.
        return (type instanceof FloatType ? column.cast(DataTypes.StringType) : column).cast(DataTypes.DoubleType);
    }

    /** A string as a file's cell would be read; null for a missing value. */
    static @Nullable String text(@Nullable String cell) {
        return cell == null || MissingValues.isUsual(cell.strip()) ? null : cell.strip();
    }
}
