package lamina.table.parquet;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A column of a Parquet file.
 *
 * @param chunk its place among the column chunks of a row group, of which a nested column has several
 */
record Field(String name, ValueType type, int chunk, SchemaElement stored) {
    /** The columns in the file's order, except that an index of pandas comes first, as it does in its CSV files. */
    static List<Field> all(FileMetaData footer) throws IOException {
        List<Field> fields = new ArrayList<>();
        Iterator<SchemaElement> schema = footer.getSchema().iterator();
        int columns = schema.next().getNum_children();
        int chunk = 0;
        JsonNode pandas = pandas(footer);
        Map<String, String> dtypes = new HashMap<>();
        pandas.path("columns")
                .forEach(column -> dtypes.put(
                        column.path("field_name").asText(),
                        column.path("numpy_type").asText()));
        while (fields.size() < columns) {
            SchemaElement column = schema.next();
            String name = Normalizer.normalize(column.getName().replace("\uFEFF", ""), Normalizer.Form.NFC);
            ValueType type = ValueType.of(column).inPandas(dtypes.getOrDefault(column.getName(), ""));
            fields.add(new Field(name.strip(), type, chunk, column));
            chunk += column.getNum_children() > 0 ? leaves(schema, column.getNum_children()) : 1;
        }
        Set<String> index = new HashSet<>();
        pandas.path("index_columns").forEach(column -> index.add(column.asText()));
        fields.sort(Comparator.comparing(field -> !index.contains(field.stored.getName())));
        return fields;
    }

    /** Moves past the members of a group, and counts those that hold values. */
    private static int leaves(Iterator<SchemaElement> schema, int children) {
        int leaves = 0;
        for (long open = children; open > 0; open--) {
            SchemaElement member = schema.next();
            open += member.getNum_children();
            leaves += member.getNum_children() == 0 ? 1 : 0;
        }
        return leaves;
    }

    /** What pandas notes of its data frame; nothing for another writer. */
    private static JsonNode pandas(FileMetaData footer) throws IOException {
        for (KeyValue entry : Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
            if (entry.getKey().equals("pandas") && entry.isSetValue()) {
                return new ObjectMapper()
                        .reader()
                        .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                        .readTree(entry.getValue());
            }
        }
        return MissingNode.getInstance();
    }

    /** Whether these are the row labels of a data frame whose index has no name. */
    boolean isUnnamedIndex() {
        return name.matches("__index_level_\\d+__|__null_dask_index__");
    }

    ColumnDescriptor descriptor() {
        boolean required = stored.getRepetition_type() == FieldRepetitionType.REQUIRED;
        PrimitiveTypeName primitive = stored.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(stored.getType().name());
        return new ColumnDescriptor(
                new String[] {name},
                new PrimitiveType(
                        required ? Repetition.REQUIRED : Repetition.OPTIONAL, primitive, stored.getType_length(), name),
                0,
                required ? 0 : 1);
    }
}
