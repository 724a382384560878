package lamina.engine.compile;

import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import lamina.table.Names;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.drools.drl.ast.descr.ImportDescr;

/**
 * Finds the class of each name in rule files. A name means, in this order: a type that they declare, one that they import
 * by name, one of {@link #PACKAGES}, one that they import with a wildcard, and one of java.util.
 */
final class Imports {
    /** The packages whose public types every rule sees without an import. */
    static final List<String> PACKAGES = List.of(
            "lamina.expert",
            "lamina.expert.apply",
            "lamina.expert.verdict",
            "lamina.select",
            "lamina.fit",
            "lamina.pls0",
            "lamina.pls0.cluster",
            "lamina.pls0.overlay",
            "lamina.pls0.closure",
            "lamina.logic",
            "lamina.mrp",
            "lamina.hfc",
            "lamina.regions",
            "lamina.numeric",
            "lamina.sequence",
            "lamina.signal",
            "lamina.simplify",
            "lamina.update",
            "lamina.batch");

    private Imports() {}

    /** One of lamina's types that needs no import. */
    static Optional<Class<?>> implicit(String name) {
        return PACKAGES.stream()
                .flatMap(prefix -> load(prefix + "." + name).stream())
                .findFirst();
    }

    /** An import for each class that these files name. They are compiled as one package, so they share their imports. */
    static List<ImportDescr> of(List<ParsedFile> files) {
        Map<String, Class<?>> classes = new TreeMap<>();
        Set<String> wildcards = new TreeSet<>();
        Set<String> settled = new HashSet<>();
        for (ParsedFile file : files) {
            file.tree().getClassAndEnumDeclarationDescrs().forEach(type -> settled.add(type.getTypeName()));
            for (ImportDescr line : file.tree().getImports()) {
                String target = line.getTarget();
                String name = StringUtils.substringAfterLast("." + target, ".");
                if (name.equals("*")) {
                    wildcards.add(StringUtils.chop(target));
                    continue;
                }
                // Where lamina keeps its own types is no concern of a rule file.
                Class<?> type = load(target)
                        .or(() -> target.startsWith("lamina.") ? implicit(name) : Optional.empty())
                        .orElseThrow(
                                () -> file.refusal(
                                        line.getLine(),
                                        "there is no class " + Names.quote(target)
                                                + " to import. Correct this line, or remove it: lamina's facts need no import."));
                if (!classes.computeIfAbsent(name, unused -> type).equals(type)) {
                    throw file.refusal(
                            line.getLine(), ambiguous(name, List.of(type, classes.getOrDefault(name, type))));
                }
            }
        }
        settled.addAll(classes.keySet());
        for (ParsedFile file : files) {
            for (Token token : file.tokens()) {
                String name = token.text();
                if (token.isWord() && Character.isUpperCase(name.charAt(0)) && settled.add(name)) {
                    List<Class<?>> found = implicit(name)
                            .<List<Class<?>>>map(List::of)
                            .orElseGet(() -> wildcards.stream()
                                    .flatMap(prefix -> load(prefix + name).stream())
                                    .toList());
                    if (found.size() > 1) {
                        throw file.refusal(token.line(), ambiguous(name, found));
                    }
                    found.stream()
                            .findFirst()
                            .or(() -> load("java.util." + name))
                            .ifPresent(type -> classes.put(name, type));
                }
            }
        }
        return classes.values().stream()
                .map(type -> new ImportDescr(type.getCanonicalName()))
                .toList();
    }

    private static String ambiguous(String name, List<Class<?>> types) {
        return name + " could be " + types.stream().map(Class::getName).collect(Collectors.joining(" or "))
                + ". Import just one of them, by its full name.";
    }

    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.<Class<?>>of(ClassUtils.getClass(Imports.class.getClassLoader(), name, false))
                    .filter(type -> Modifier.isPublic(type.getModifiers()));
        } catch (ClassNotFoundException | NoClassDefFoundError | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
