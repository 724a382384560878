package lamina;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleFile;
import lamina.fit.sums.Workers;
import lamina.model.Model;
import lamina.model.Target;
import lamina.table.InputException;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** How to learn. Each setter returns this object; the defaults are those of {@code lamina learn}. */
public final class LearnOptions {
    /** Which rules may propose features. */
    public enum Method {
        AUTO,
        PLS0,
        PLS1,
        MRP,
        HFC
    }

    /** The search's budget, in units of work. */
    public enum Effort {
        QUICK,
        NORMAL,
        DEEP
    }

    /** Told how far learning has come, from 0 to 1, on the thread that asked for it. */
    @FunctionalInterface
    public interface Progress {
        void reached(double share);
    }

    Method method = Method.AUTO;
    Effort effort = Effort.NORMAL;

    @Nullable
    String layout;

    @Nullable
    String exposure;

    @Nullable
    Path rulebase;

    final List<Path> domains = new ArrayList<>();
    final List<Path> rules = new ArrayList<>();
    final Map<String, Object> settings = new TreeMap<>();
    Target.@Nullable Threshold threshold;
    long seed;
    int threads = Runtime.getRuntime().availableProcessors();
    boolean estimate = true;
    Progress progress = share -> {};
    BooleanSupplier cancelled = () -> false;
    Consumer<Model> draft = model -> {};

    @Nullable
    Consumer<List<String>> features;

    private @Nullable List<RuleFile> allRules;

    public LearnOptions method(Method value) {
        method = value;
        return this;
    }

    public LearnOptions effort(Effort value) {
        effort = value;
        return this;
    }

    /** {@code grid:RxC}, {@code sequence} or {@code checkers}, with an optional {@code @FIRST..LAST}. */
    public LearnOptions layout(@Nullable String value) {
        layout = value;
        return this;
    }

    /** An edited copy of the built-in rules, to use in their place. */
    public LearnOptions rulebase(@Nullable Path folder) {
        rulebase = folder;
        return this;
    }

    /** Adds the expert's rule files in a folder. */
    public LearnOptions domain(Path folder) {
        domains.add(folder);
        return this;
    }

    /** Adds an expert's rule file. */
    public LearnOptions rules(Path file) {
        rules.add(file);
        return this;
    }

    /** Gives a setting a number or a text, as an expert's {@code Setting} would. */
    public LearnOptions setting(String name, Object value) {
        settings.put(name, value);
        return this;
    }

    /** How a numeric target errs: auto, squared, relative, count or robust. */
    public LearnOptions loss(String name) {
        if (!List.of("auto", "squared", "relative", "count", "robust").contains(name)) {
            throw new InputException("--loss " + name + ": give auto, squared, relative, count or robust");
        }
        settings.compute("loss", (same, earlier) -> name.equals("auto") ? null : name);
        return this;
    }

    /** The input column to which a numeric target is in proportion, as claims are to years insured. */
    public LearnOptions exposure(@Nullable String column) {
        exposure = column;
        return this;
    }

    /** The best model of at most so many features, with no corrections. */
    public LearnOptions maxFeatures(int most) {
        if (most < 1) {
            throw new InputException("--max-features " + most + ": give a number from 1 up");
        }
        return setting("max-features", most);
    }

    /** Predicts a class from this probability up. */
    public LearnOptions threshold(String label, double probability) {
        if (!(probability > 0 && probability < 1)) {
            throw new InputException(
                    "--threshold " + label + "=" + probability + ": the probability must lie between 0 and 1");
        }
        threshold = new Target.Threshold(label, probability);
        return this;
    }

    public LearnOptions seed(long value) {
        seed = value;
        return this;
    }

    public LearnOptions threads(int value) {
        if (value < 1 || value > 1024) {
            throw new InputException("--threads " + value + ": give a number from 1 to 1024");
        }
        threads = value;
        return this;
    }

    /** Whether to estimate the accuracy on new rows, which takes up to five more searches. */
    public LearnOptions estimate(boolean value) {
        estimate = value;
        return this;
    }

    public LearnOptions progress(Progress listener) {
        progress = listener;
        return this;
    }

    /** Told, after each round of the search on all rows, the features accepted so far, in words. On that search's thread. */
    public LearnOptions onFeatures(Consumer<List<String>> listener) {
        features = listener;
        return this;
    }

    /** Given the model before it has its estimate and its intervals, on the thread that asked for it. */
    public LearnOptions onDraft(Consumer<Model> listener) {
        draft = listener;
        return this;
    }

    /**
     * Learning or updating throws {@link java.util.concurrent.CancellationException} once this is true, as it does when its
     * thread is interrupted. That thread asks about 50 times a second.
     */
    public LearnOptions cancelWhen(BooleanSupplier condition) {
        cancelled = condition;
        return this;
    }

    Workers workers() {
        return new Workers(threads, cancelled, progress::reached);
    }

    /** Takes the method, effort, seed, exposure and most features that a model was learned with, and its layout unless one has been given. */
    public LearnOptions like(Model model) {
        Map<String, String> used = model.provenance().settings();
        method = EnumUtils.getEnumIgnoreCase(Method.class, used.get("method"), method);
        effort = EnumUtils.getEnumIgnoreCase(Effort.class, used.get("effort"), effort);
        seed = NumberUtils.toLong(used.get("seed"), seed);
        exposure = used.get("exposure");
        if (NumberUtils.toInt(used.get("max-features")) > 0) {
            maxFeatures(NumberUtils.toInt(used.get("max-features")));
        }
        layout = layout == null ? used.get("layout") : layout;
        return this;
    }

    /** Whether any rules were named besides the built-in ones. */
    public boolean hasOwnRules() {
        return allRules != null || rulebase != null || !domains.isEmpty() || !rules.isEmpty();
    }

    /** All the rule files, the built-in ones among them, in place of any that were named. */
    public LearnOptions ruleFiles(List<RuleFile> files) {
        allRules = List.copyOf(files);
        return this;
    }

    /** The built-in rules or their edited copy, and then the expert's. */
    public List<RuleFile> ruleFiles() {
        if (allRules != null) {
            return allRules;
        }
        List<RuleFile> files = new ArrayList<>(rulebase == null ? BuiltInRules.FILES : BuiltInRules.readCopy(rulebase));
        domains.forEach(folder -> files.addAll(RuleFile.in(folder)));
        rules.forEach(file -> files.add(RuleFile.read(file)));
        return files.stream().distinct().toList();
    }
}
