package lamina.engine.compile;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.drools.compiler.builder.impl.KnowledgeBuilderImpl;
import org.drools.compiler.compiler.FunctionError;
import org.drools.compiler.lang.descr.CompositePackageDescr;
import org.drools.drl.ast.descr.AccumulateDescr;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.FunctionDescr;
import org.drools.drl.ast.descr.GlobalDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.io.DescrResource;
import org.jspecify.annotations.Nullable;
import org.kie.api.definition.KiePackage;
import org.kie.api.io.Resource;
import org.kie.internal.builder.KnowledgeBuilderFactory;

/** Compiles the syntax trees of rule files with Drools, as one package. The first error ends it. */
final class RuleCompiler {
    /** What Drools found wrong. Its line is 0 or less if Drools does not know it. */
    private record Fault(int file, int line, String message) {}

    private final List<ParsedFile> files;
    private final CompositePackageDescr whole;
    private final KnowledgeBuilderImpl builder;

    /** For one attempt, since Drools changes a tree as it compiles it. */
    private RuleCompiler(List<RuleFile> sources, boolean typed) {
        files = sources.stream().map(ParsedFile::of).toList();
        whole = new CompositePackageDescr(sources.get(0).expert() ? "lamina.user" : "lamina.rules");
        Imports.of(files).forEach(whole::addImport);
        files.forEach(this::add);
        Properties options = new Properties();
        options.setProperty("drools.dialect.mvel.strict", Boolean.toString(typed));
        options.setProperty("drools.parallelRulesBuildThreshold", "-1");
        builder = new KnowledgeBuilderImpl(KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(
                options, getClass().getClassLoader()));
    }

    /**
     * MVEL checks types as it compiles, which finds most mistakes early. If all that it lacks is the type of a value, such
     * as the variable of a foreach, that consequence is checked as it runs.
     */
    static Collection<KiePackage> compile(List<RuleFile> sources, boolean typed) {
        RuleCompiler attempt = new RuleCompiler(sources, typed);
        List<Fault> faults = attempt.build(Integer.MAX_VALUE);
        for (Fault fault : faults) {
            if (!typed || !RuleErrors.lacksOnlyType(fault.message, attempt.files.get(fault.file))) {
                Fault placed = fault.line > 0 ? fault : placed(fault, sources, typed);
                throw RuleErrors.compiling(ParsedFile.of(sources.get(placed.file)), placed.line, fault.message);
            }
        }
        return faults.isEmpty() ? attempt.builder.getKnowledgePackages() : compile(sources, false);
    }

    /** At the rule that causes it, which halving the rules finds; or else at the first line. */
    private static Fault placed(Fault fault, List<RuleFile> sources, boolean typed) {
        RuleCompiler all = new RuleCompiler(sources, typed);
        int sound = -1;
        for (int broken = all.whole.getRules().size(); broken - sound > 1; ) {
            int middle = (sound + broken) / 2;
            boolean found = new RuleCompiler(sources, typed).build(middle).contains(fault);
            broken = found ? middle : broken;
            sound = found ? sound : middle;
        }
        BaseDescr rule = sound < 0
                ? all.files.get(fault.file).tree()
                : all.whole.getRules().get(sound);
        return all.fault(rule.getResource(), Math.max(1, rule.getLine()), fault.message);
    }

    /** Compiles the first so many rules. A wrong function comes first, since it also spoils each rule that calls it. */
    private List<Fault> build(int rules) {
        whole.getRules().removeIf(rule -> rule.getLoadOrder() >= rules);
        try {
            builder.buildPackages(List.of(whole));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            return List.of(new Fault(0, 0, e.toString()));
        }
        return builder.getErrors().stream()
                .sorted(Comparator.comparing(error -> !(error instanceof FunctionError)))
                .map(error -> fault(
                        error.getResource(),
                        Arrays.stream(error.getLines()).findFirst().orElse(0),
                        error.getMessage()))
                .toList();
    }

    private Fault fault(@Nullable Resource resource, int line, String message) {
        int file = IntStream.range(0, files.size())
                .filter(at -> files.get(at).tree().getResource() == resource)
                .findAny()
                .orElse(-1);
        return new Fault(Math.max(0, file), file < 0 && files.size() > 1 ? 0 : line, message);
    }

    /** The file's own `package` and `import` lines give way to those of the whole. */
    private void add(ParsedFile file) {
        PackageDescr tree = file.tree();
        for (GlobalDescr global : tree.getGlobals()) {
            if (Collections.frequency(Token.texts(file.tokens()), global.getIdentifier()) > 1
                    && files.stream().noneMatch(any -> any.file().text().contains("setGlobal"))) {
                throw file.refusal(
                        global.getLine(),
                        "nothing gives this global a value. Write a function that returns the value.");
            }
        }
        for (FunctionDescr function : tree.getFunctions()) {
            function.setNamespace(whole.getNamespace());
            function.setBody(Statements.compilable(file, function, function.getBody(), false));
        }
        tree.getRules().forEach(rule -> prepare(file, rule));
        tree.setName(whole.getNamespace());
        tree.setResource(new DescrResource(tree));
        tree.getImports().clear();
        // The parser has passed them on to this file's rules, and other files must not inherit them.
        tree.getAttributes().clear();
        whole.addPackageDescr(tree.getResource(), tree);
    }

    private static void prepare(ParsedFile file, RuleDescr rule) {
        rule.getAttributes().putIfAbsent("dialect", new AttributeDescr("dialect", "mvel"));
        Function<Object, String> prepared = code -> Statements.compilable(
                file, rule, code.toString(), rule.getDialect().equals("mvel"));
        rule.setConsequence(prepared.apply(rule.getConsequence()));
        rule.getNamedConsequences().replaceAll((label, code) -> prepared.apply(code));
        for (BaseDescr node : RuleIndex.nodes(rule.getLhs()).toList()) {
            if (node instanceof AccumulateDescr accumulate && !accumulate.isExternalFunction()) {
                accumulate.setInitCode(prepared.apply(accumulate.getInitCode()));
                accumulate.setActionCode(prepared.apply(accumulate.getActionCode()));
            }
        }
    }
}
