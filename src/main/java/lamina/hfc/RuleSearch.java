package lamina.hfc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** Grows a decision list: rules that are conjunctions of atoms, of which the first that holds decides. */
final class RuleSearch {
    private static final int BEAM = 3;
    /** Of saying that a rule ends, in nats. */
    private static final double END = 0.7;

    private static final double ROUNDING = 1e-6;

    /** A conjunction, the rows where it holds, and what naming it costs. */
    record Rule(List<Formula> atoms, long[] rows, double cost) {
        static Rule of(List<Formula> atoms) {
            long[] rows = atoms.get(0).rows();
            double cost = END - FormulaCost.orders(atoms.size());
            for (Formula atom : atoms) {
                rows = BitWords.and(rows, atom.rows());
                cost += atom.cost();
            }
            return new Rule(atoms, rows, cost);
        }

        Rule and(List<Formula> more) {
            List<Formula> all = new ArrayList<>(atoms);
            all.addAll(more);
            return of(all);
        }
    }

    private final Contrast contrast;
    private final ContrastSample sample;
    private final double charged;
    /** The atoms and the negations that one condition can state. */
    private final List<Formula> tests;

    private final long[] open;

    RuleSearch(Contrast contrast) {
        this(
                contrast,
                contrast.signedAtoms().stream()
                        .filter(atom -> atom.literal().isPresent())
                        .toList(),
                1);
    }

    private RuleSearch(Contrast contrast, List<Formula> tests, double charged) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.tests = tests;
        this.charged = charged;
        open = new long[sample.words()];
    }

    /** The same search, in which a rule is charged this share of what naming it costs. */
    RuleSearch charging(double share) {
        return new RuleSearch(contrast, tests, share);
    }

    /** What a list gains, with a share of yes for each rule and for the rest, less this share of its cost. */
    double worth(List<Rule> rules, double share) {
        long[] yes = sample.yes();
        long[] no = sample.no();
        int yesLeft = sample.yeses();
        int noLeft = sample.noes();
        double worth = 0;
        Arrays.fill(open, -1);
        for (int i = 0; i < rules.size(); i++) {
            long[] rows = rules.get(i).rows();
            int yeses = 0;
            int noes = 0;
            for (int word = 0; word < open.length; word++) {
                long taken = rows[word] & open[word];
                if (taken != 0) {
                    open[word] ^= taken;
                    yeses += Long.bitCount(taken & yes[word]);
                    noes += Long.bitCount(taken & no[word]);
                }
            }
            worth += sample.cell(yeses, noes) - share * rules.get(i).cost();
            yesLeft -= yeses;
            noLeft -= noes;
        }
        return worth + sample.cell(yesLeft, noLeft);
    }

    double charged() {
        return charged;
    }

    /** What a formula would be worth if it were charged as rules are. */
    double worth(Formula formula) {
        return sample.gain(formula.rows()) - charged * formula.cost();
    }

    double worth(List<Rule> rules) {
        return worth(rules, charged);
    }

    /**
     * The best list with one more rule or exception, after repair. A rule of one test is taken while one gains: a long rule
     * that comes too early repeats what short ones before it would have said once.
     */
    List<Rule> longer(List<Rule> rules) {
        List<Rule> plain = longer(rules, 1);
        return worth(plain) > worth(rules) + ROUNDING ? plain : longer(rules, Integer.MAX_VALUE);
    }

    private List<Rule> longer(List<Rule> rules, int longest) {
        TopScores<List<Rule>> best = new TopScores<>(1);
        SampleCell rest = SampleCell.of(sample.yes(), sample.no());
        for (int at = 0; at <= rules.size(); at++) {
            SampleCell cell =
                    at == rules.size() ? rest : rest.within(rules.get(at).rows());
            if (cell.mixed()) {
                for (Rule split : splits(cell, longest)) {
                    place(rules, at, split, best);
                }
            }
            rest = at == rules.size()
                    ? rest
                    : rest.within(BitWords.not(rules.get(at).rows()));
        }
        return best.items().isEmpty() ? rules : repaired(best.items().get(0));
    }

    /** The conjunctions that best part a cell. Of a test and its negation, that with the purer rows comes first. */
    private List<Rule> splits(SampleCell cell, int longest) {
        TopScores<Rule> best = new TopScores<>(BEAM);
        List<List<Formula>> beam = List.of(List.of());
        for (double before = Double.NaN; !beam.isEmpty() && beam.get(0).size() < longest && best.bar() != before; ) {
            before = best.bar();
            TopScores<Rule> longer = new TopScores<>(2 * BEAM);
            for (List<Formula> start : beam) {
                narrow(cell, start, longer, best);
            }
            beam = longer.items().stream().map(Rule::atoms).toList();
        }
        return best.items();
    }

    private void narrow(SampleCell cell, List<Formula> start, TopScores<Rule> longer, TopScores<Rule> best) {
        Rule from = start.isEmpty() ? null : Rule.of(start);
        SampleCell in = from == null ? cell : cell.within(from.rows());
        double cost = (from == null ? END : from.cost()) - Math.log(start.size() + 1.0);
        long shape = 0;
        for (Formula atom : start) {
            shape += BitWords.mix(atom.key());
        }
        int yeses = 0;
        int noes = 0;
        for (int i = 0; i < tests.size() && in.mixed(); i++) {
            Formula test = tests.get(i);
            // A negation comes right after its atom.
            yeses = test.negated() ? in.yeses() - yeses : BitWords.count(in.yes(), test.rows());
            noes = test.negated() ? in.noes() - noes : BitWords.count(in.no(), test.rows());
            double score = sample.cell(yeses, noes)
                    + sample.cell(cell.yeses() - yeses, cell.noes() - noes)
                    - charged * (cost + test.cost())
                    - ROUNDING * Math.min(yeses, noes);
            if (yeses + noes > 0 && yeses + noes < in.size() && score > longer.bar()) {
                Rule rule = from == null ? Rule.of(List.of(test)) : from.and(List.of(test));
                longer.offer(score, shape + BitWords.mix(test.key()), rule);
                best.offer(score, shape + BitWords.mix(test.key()), rule);
            }
        }
    }

    /** A split of a rule's rows may be a rule anywhere before it, an exception to it alone, or one more condition of it. */
    private void place(List<Rule> rules, int at, Rule split, TopScores<List<Rule>> best) {
        for (int before = at; before >= 0; before--) {
            offer(best, with(rules, before, split));
        }
        if (at < rules.size()) {
            Rule narrower = rules.get(at).and(split.atoms());
            offer(best, with(rules, at, narrower));
            offer(best, with(without(rules, at), at, narrower));
        }
    }

    /** Drops, moves, shortens or parts one rule at a time while the list gains. */
    private List<Rule> repaired(List<Rule> start) {
        TopScores<List<Rule>> best = new TopScores<>(1);
        offer(best, start);
        for (double before = Double.NaN; best.bar() != before && !best.items().isEmpty(); ) {
            before = best.bar();
            List<Rule> rules = best.items().get(0);
            for (int at = 0; at < rules.size(); at++) {
                List<Rule> others = without(rules, at);
                offer(best, others);
                for (int place = 0; place < rules.size(); place++) {
                    if (place != at && place != at - 1) {
                        offer(best, with(others, place, rules.get(at)));
                    }
                }
                List<Formula> atoms = rules.get(at).atoms();
                for (int dropped = 0; atoms.size() > 1 && dropped < atoms.size(); dropped++) {
                    offer(best, with(others, at, Rule.of(without(atoms, dropped))));
                    if (atoms.get(dropped).not().literal().isPresent()) {
                        offer(best, hoisted(rules, at, atoms.get(dropped)));
                    }
                }
            }
        }
        return best.items().isEmpty() ? start : best.items().get(0);
    }

    /** With a rule for the rows that fail a test, so that no rule after it needs that test. */
    private static List<Rule> hoisted(List<Rule> rules, int at, Formula test) {
        List<Rule> hoisted = with(rules, at, Rule.of(List.of(test.not())));
        for (int i = at + 1; i < hoisted.size(); i++) {
            List<Formula> atoms = new ArrayList<>(hoisted.get(i).atoms());
            if (atoms.removeIf(atom -> atom.key() == test.key()) && !atoms.isEmpty()) {
                hoisted.set(i, Rule.of(atoms));
            }
        }
        return hoisted;
    }

    private void offer(TopScores<List<Rule>> best, List<Rule> rules) {
        double worth = worth(rules);
        if (worth > best.bar() + ROUNDING
                && contrast.allows(
                        rules.stream().flatMap(rule -> rule.atoms().stream()).toList())) {
            best.offer(worth, 0, rules);
        }
    }

    private static List<Rule> with(List<Rule> rules, int at, Rule rule) {
        List<Rule> longer = new ArrayList<>(rules.size() + 1);
        longer.addAll(rules);
        longer.add(at, rule);
        return longer;
    }

    private static <T> List<T> without(List<T> items, int at) {
        List<T> shorter = new ArrayList<>(items);
        shorter.remove(at);
        return shorter;
    }
}
