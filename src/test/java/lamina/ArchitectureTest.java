package lamina;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the order of packages that docs/architecture.md gives. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("lamina");
    private static final List<String> CHAIN = List.of(
            "lamina.table..",
            "lamina.model..",
            "lamina.fit..",
            "lamina.(select|pls0|logic|mrp|hfc|regions|numeric|sequence|signal|simplify|update|batch)..",
            "lamina.expert..",
            "lamina.engine..",
            "lamina",
            "lamina.workbench..",
            "lamina.cli..");
    private static final List<String> BESIDE =
            List.of("lamina.explain..", "lamina.export..", "lamina.search..", "lamina.generate..");

    private static void forbid(String from, Stream<String> to) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(to.toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < CHAIN.size() - 1; i++) {
            forbid(
                    CHAIN.get(i),
                    Stream.concat(
                            CHAIN.stream().skip(i + 1), i >= CHAIN.indexOf("lamina") ? Stream.of() : BESIDE.stream()));
        }
    }

    @Test
    void thoseBesideSeeOnlyTheModelAndTheTable() {
        BESIDE.forEach(beside -> forbid(
                beside, Stream.concat(CHAIN.stream().skip(2), BESIDE.stream().filter(other -> !other.equals(beside)))));
    }

    @Test
    void onlyTheWorkbenchImportsJetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("lamina.workbench")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jetty..")
                .check(CLASSES);
    }

    @Test
    void onlyTheEngineImportsDrools() {
        noClasses()
                .that()
                .resideOutsideOfPackage("lamina.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.drools..", "org.kie..", "org.mvel2..")
                .check(CLASSES);
    }
}
