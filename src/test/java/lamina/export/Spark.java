package lamina.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.model.Model;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.apache.commons.lang3.reflect.MethodUtils;

/** Spark in local mode. It is on the class path only under the profile {@code warehouses}, hence the reflection. */
final class Spark implements Engine {
    private final Object session;

    Spark(Path folder) throws ReflectiveOperationException {
        Object builder = call("SparkSession", "builder");
        for (String setting : List.of(
                "spark.master=local[1]",
                "spark.ui.enabled=false",
                "spark.log.level=OFF",
                "spark.driver.host=127.0.0.1",
                "spark.driver.bindAddress=127.0.0.1",
                "spark.sql.warehouse.dir=" + folder.toUri())) {
            on(builder, "config", (Object[]) setting.split("=", 2));
        }
        session = on(builder, "getOrCreate");
    }

    @Override
    public List<Map<String, Object>> score(Model model, Table table) throws ReflectiveOperationException {
        String schema = table.columns().stream()
                .map(column -> '`'
                        + column.name().replace("`", "``")
                        + (column instanceof TextColumn ? "` STRING" : "` DOUBLE"))
                .collect(Collectors.joining(", "));
        List<Object> rows = new ArrayList<>();
        for (int row = 0; row < table.rows(); row++) {
            int at = row;
            rows.add(call("RowFactory", "create", (Object)
                    table.columns().stream().map(column -> column.value(at)).toArray()));
        }
        Object frame = on(session, "createDataFrame", rows, call("types.StructType", "fromDDL", schema));
        // Without this, the planner scores so small a table itself, and no code is generated.
        on(on(frame, "repartition", 1), "createOrReplaceTempView", "data");
        Object scored = on(session, "sql", SqlExport.of(model, Dialect.SPARK, "data", List.of("id")));
        String[] names = (String[]) on(scored, "columns");
        List<Map<String, Object>> results = new ArrayList<>();
        for (Object row : (List<?>) on(scored, "collectAsList")) {
            Map<String, Object> result = new LinkedHashMap<>();
            for (int at = 0; at < names.length; at++) {
                result.put(names[at], on(row, "get", at));
            }
            results.add(result);
        }
        return results;
    }

    /** The first cell of a statement's result. */
    Object first(String sql) throws ReflectiveOperationException {
        List<?> rows = (List<?>) on(on(session, "sql", sql), "collectAsList");
        return rows.isEmpty() ? null : on(rows.get(0), "get", 0);
    }

    private static Object call(String type, String method, Object... args) throws ReflectiveOperationException {
        return MethodUtils.invokeExactStaticMethod(Class.forName("org.apache.spark.sql." + type), method, args);
    }

    private static Object on(Object target, String method, Object... args) throws ReflectiveOperationException {
        return MethodUtils.invokeMethod(target, method, args);
    }

    @Override
    public void close() throws ReflectiveOperationException {
        on(session, "stop");
    }
}
