package lamina.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lamina.model.Model;
import lamina.table.Column;
import lamina.table.Table;
import org.drools.base.util.Drools;
import org.kie.api.KieBase;
import org.kie.api.builder.KieBuilder;
import org.kie.api.definition.type.FactType;
import org.kie.api.io.ResourceType;
import org.kie.api.runtime.KieSession;
import org.kie.internal.utils.KieHelper;

/** A KIE session with nothing in it but the exported rules. */
final class PlainSession implements Engine {
    @Override
    @SuppressWarnings("unchecked")
    public List<Map<String, Object>> score(Model model, Table table) throws ReflectiveOperationException {
        KieHelper helper = new KieHelper().addContent(DrlExport.of(model, List.of("id")), ResourceType.DRL);
        KieBase base = Drools.hasMvel()
                ? helper.build()
                : helper.build(Class.forName("org.drools.model.codegen.ExecutableModelProject")
                        .asSubclass(KieBuilder.ProjectType.class));
        FactType type = base.getFactType("lamina.exported", "Row");
        List<Object> rows = new ArrayList<>();
        try (KieSession session = base.newKieSession()) {
            for (int at = 0; at < table.rows(); at++) {
                Map<String, Object> cells = new HashMap<>();
                for (Column column : table.columns()) {
                    cells.put(column.name(), column.value(at));
                }
                Object row = type.newInstance();
                type.set(row, "cells", cells);
                session.insert(row);
                rows.add(row);
            }
            session.fireAllRules();
        }
        return rows.stream()
                .map(row -> (Map<String, Object>) type.get(row, "result"))
                .toList();
    }

    @Override
    public void close() {}
}
