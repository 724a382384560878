package lamina.fit;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.fit.loss.ClassLoss;
import lamina.fit.loss.Loss;
import lamina.fit.loss.OffsetLoss;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.table.Examples;
import lamina.table.Sequences;
import lamina.table.TextColumn;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** What stays the same through one whole search: the coded rows, the settings and the expert's guidance. */
public final class Study {
    /** A class is rare with fewer than this part of an even share of the rows. */
    private static final int RARE = 20;

    private final Variables variables;
    private final Variables screened;
    private final int[] screenedRows;
    private final Loss loss;
    private final Settings settings;
    private final Guidance guidance;
    private final Layout layout;
    private final boolean laidOut;
    private final long seed;
    private final GainDiscount doubt;
    private final Examples examples;
    private final List<String> times;
    private final List<Term> added;
    private final Set<Term> resting;
    private @Nullable Fit start;
    private @Nullable Fit additive;
    private final IdentityHashMap<Proposal, Block> weakBlocks = new IdentityHashMap<>();
    private @Nullable List<Proposal> weakTables;

    public Study(Examples examples, Settings settings, Guidance guidance, Layout layout, long seed) {
        this.settings = settings;
        this.guidance = guidance;
        this.layout = layout;
        this.seed = seed;
        this.examples = examples;
        times = List.of();
        added = List.of();
        laidOut = laidOut(examples, layout, added);
        resting = Set.of();
        variables = Variables.of(examples, guidance, layout, added);
        loss = Loss.of(examples);
        doubt = new GainDiscount(examples);
        int most = settings.count("screened-rows");
        screenedRows =
                examples.rows() <= most ? IntStream.range(0, examples.rows()).toArray() : sample(examples, most, seed);
        screened = examples.rows() <= most ? variables : variables.select(screenedRows);
    }

    private static boolean laidOut(Examples examples, Layout layout, List<Term> added) {
        Set<Term> read = Set.copyOf(added);
        return Sequences.columns(examples.inputs()).stream()
                .allMatch(column -> layout.place(column) == null || read.contains(new Term.Input(column)));
    }

    /** Rows at random, but with enough of each rare class for a screen to see it. */
    private static int[] sample(Examples examples, int size, long seed) {
        int[] order = IntStream.range(0, examples.rows()).toArray();
        ArrayUtils.shuffle(order, new Random(seed));
        IntStream rare = IntStream.empty();
        if (examples.target() instanceof TextColumn classes) {
            int[] taken = new int[classes.values().size()];
            rare = Arrays.stream(order).filter(row -> taken[classes.codes()[row]]++ < size / (RARE * taken.length));
        }
        return IntStream.concat(rare, Arrays.stream(order))
                .distinct()
                .limit(size)
                .sorted()
                .toArray();
    }

    private Study(Study rows, Loss loss, Guidance guidance, Variables variables) {
        this(rows, loss, guidance, variables, rows.times, rows.added, rows.resting);
    }

    private Study(
            Study rows,
            Loss loss,
            Guidance guidance,
            Variables variables,
            List<String> times,
            List<Term> added,
            Set<Term> resting) {
        this.resting = resting;
        this.times = times;
        this.added = added;
        this.weakTables = variables == rows.variables ? rows.weakTables : null;
        doubt = rows.doubt;
        this.variables = variables;
        this.screened = variables == rows.variables
                ? rows.screened
                : rows.screened == rows.variables ? variables : variables.select(rows.screenedRows);
        this.screenedRows = rows.screenedRows;
        this.settings = rows.settings;
        this.guidance = guidance;
        this.layout = rows.layout;
        this.laidOut = laidOut(rows.examples, layout, added);
        this.seed = rows.seed;
        this.examples = rows.examples;
        this.loss = loss;
    }

    /** A study of what these outputs of an earlier model, per row, leave unexplained. */
    public Study beyond(double[] outputs) {
        return new Study(this, OffsetLoss.of(loss, outputs), guidance, variables);
    }

    /** The same rows under other guidance. They are coded again only if it adds primitives or joins kinds. */
    public Study guidedBy(Guidance other) {
        boolean same = other.primitives(List.of()).equals(guidance.primitives(List.of()))
                && other.alike().equals(guidance.alike());
        return new Study(
                this,
                loss,
                other,
                same
                        ? variables
                        : variables.recoded(examples, other, layout, added).withPrimitives(List.of(), resting));
    }

    /** The same rows with further primitives, which are computed from these columns of times. Hard knowledge may keep some out. */
    public Study withTimes(List<String> columns, List<Term> terms) {
        List<Term> all = Stream.concat(
                        added.stream(),
                        terms.stream()
                                .filter(term ->
                                        guidance.admits(new Feature(List.of(Region.of()), List.of(Member.of(term))))))
                .distinct()
                .toList();
        return new Study(
                this,
                loss,
                guidance,
                all.equals(added) ? variables : variables.recoded(examples, guidance, layout, all),
                columns,
                all,
                resting);
    }

    /** The same rows with further primitives, and without some that those stand for. */
    public Study exchanging(List<Term> more, Set<Term> fewer) {
        return new Study(
                this,
                loss,
                guidance,
                variables.withPrimitives(more, fewer),
                times,
                Stream.concat(added.stream(), more.stream().filter(term -> !variables.isPrimitive(term)))
                        .toList(),
                fewer);
    }

    /** The same rows with further primitives that a sequence gives. Hard knowledge may keep some out. */
    public Study withPrimitives(List<Term> terms) {
        return withTimes(times, terms);
    }

    /** The same rows with these places of a sequence among the primitives. */
    public Study withPlaces(List<String> places) {
        List<Term> all = Stream.concat(added.stream(), places.stream().map(Term.Input::new))
                .distinct()
                .toList();
        return new Study(this, loss, guidance, variables.recoded(examples, guidance, layout, all), times, all, resting);
    }

    /** Whether a term reads a column of times. */
    public boolean isTime(Term term) {
        return term.columns().stream().anyMatch(times::contains);
    }

    /** A study of the same rows under another loss. */
    public Study under(Loss other) {
        return new Study(this, other, guidance, variables);
    }

    /** A first look at the data: a shrunken table for each primitive, fitted together. */
    public Fit additive() {
        if (additive == null) {
            additive = start().plus(weakTables().stream().map(this::block).toList(), block -> true);
        }
        return additive;
    }

    /** The fit with no features. */
    public Fit start() {
        if (start == null) {
            start = Fit.of(variables, loss, guidance);
        }
        return start;
    }

    /** A proposal counted on all rows, not yet fitted. The shrunken tables of primitives are kept, since every round offers them. */
    public Block block(Proposal proposal) {
        List<Term> axes = proposal.feature().members().get(0).axes();
        boolean recurring = proposal.weak() && axes.size() == 1 && variables.isPrimitive(axes.get(0));
        return recurring ? weakBlocks.computeIfAbsent(proposal, this::counted) : counted(proposal);
    }

    public Block counted(Proposal proposal) {
        return counted(proposal, variables);
    }

    /** A proposal counted on another coding of the same rows. */
    public Block counted(Proposal proposal, Variables coded) {
        return Block.of(proposal, Design.of(proposal.feature(), coded), guidance.restriction(proposal.feature()), loss);
    }

    public Examples examples() {
        return examples;
    }

    /** Each row's group, numbered from 0. */
    public int[] groups() {
        return doubt.groupOfRow();
    }

    /** Whether the expert's knowledge lets a search pass through these variables together. */
    boolean allows(List<Variable> together) {
        return guidance == Guidance.NONE || guidance.allows(columns(together));
    }

    /** Whether a feature over exactly these variables is worth proposing. */
    public boolean welcomes(List<Variable> together) {
        return guidance == Guidance.NONE || guidance.welcomes(columns(together));
    }

    private static Set<String> columns(List<Variable> together) {
        Set<String> columns = new LinkedHashSet<>();
        together.forEach(variable -> columns.addAll(variable.columns()));
        return columns;
    }

    /** A shrunken table for each primitive; a curve, where it has too many numbers to list. */
    public List<Proposal> weakTables() {
        if (weakTables == null) {
            weakTables = variables.primitives().stream()
                    .map(primitive -> weakTable(primitive.term()))
                    .toList();
        }
        return weakTables;
    }

    /** The same for any term that has two values. */
    public Proposal weakTable(Term term) {
        Scale scale = variables.of(term).scale();
        return scale.exact() || guidance.cuts(term) != null
                ? WholeTables.of(List.of(Member.of(term)), variables, Integer.MAX_VALUE, 0, true)
                : Curves.smooth(term, variables, scale.size() / 2, 0, true);
    }

    /** Whether each class must keep utilities of its own, because they are restricted or add to an earlier model's. */
    public boolean classesApart() {
        return !(loss instanceof ClassLoss)
                || guidance.baseRestriction() != null
                || weakTables().stream().anyMatch(table -> guidance.restriction(table.feature()) != null);
    }

    /** The likelihood that one fit gains over another, less its further costs and what is in doubt, in nats. */
    public double assurance(Fit before, Fit after) {
        return before.codeLength() - after.codeLength() - doubt.of(before, after);
    }

    /** All training rows. */
    public Variables variables() {
        return variables;
    }

    Variables screened() {
        return screened;
    }

    /** Which training rows the searches look at. */
    public int[] screenedRows() {
        return screenedRows;
    }

    Evidence screen(Evidence evidence) {
        return screened == variables ? evidence : evidence.select(screenedRows);
    }

    public Loss loss() {
        return loss;
    }

    public Settings settings() {
        return settings;
    }

    public Guidance guidance() {
        return guidance;
    }

    /** The layout, unless it is that of a sequence whose places are not all read. */
    public Layout layout() {
        return laidOut ? layout : Layout.NONE;
    }

    /** The layout as the user gave it, or as a sequence implies it. */
    public Layout givenLayout() {
        return layout;
    }

    public long seed() {
        return seed;
    }
}
