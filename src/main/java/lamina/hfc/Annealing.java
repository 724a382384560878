package lamina.hfc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.Span;
import lamina.logic.Truth;
import lamina.mrp.CountSearch;
import org.jspecify.annotations.Nullable;

/** Improves a formula by annealing: one part at a time is dropped, replaced or rebuilt with others. */
final class Annealing {
    private static final double FIRST_HEAT = 2.5;
    private static final double LAST_HEAT = 0.7;
    private static final double SHARE_OF_CUTS = 0.7;
    private static final double SHARE_OF_CLIMBS = 0.04;
    private static final int MOST_NODES = 48;
    private static final int MOST_DEPTH = 7;

    /** A part of the formula in hand: the {@code index}-th of its parent's. */
    private record Site(Formula part, @Nullable Site parent, int index, int depth) {}

    private final Contrast contrast;
    private final List<Formula> stock;
    private final Random random;

    /** New parts come from the atoms, this stock, and the formula itself. */
    Annealing(Contrast contrast, List<Formula> stock) {
        this.contrast = contrast;
        this.stock = Stream.concat(contrast.atoms().stream(), stock.stream()).toList();
        this.random = contrast.random();
    }

    /** The best formula that is met within this much work. */
    Formula of(Formula start, long work) {
        Formula best = start;
        double most = contrast.assurance(start);
        double assurance = most;
        List<Site> sites = sites(start);
        long begun = contrast.spent();
        while (contrast.spent() - begun < work) {
            double heat = FIRST_HEAT + (LAST_HEAT - FIRST_HEAT) * (contrast.spent() - begun) / work;
            Site site = sites.get(random.nextInt(sites.size()));
            double move = random.nextDouble();
            Formula trial = move < SHARE_OF_CLIMBS
                    ? climbed(site, sites)
                    : put(site, move < SHARE_OF_CLIMBS + SHARE_OF_CUTS ? cut(site.part()) : rebuilt(site, sites));
            double tried = contrast.assurance(trial);
            contrast.spend(500 + 50L * sites.size());
            if (tried > assurance + heat * Math.log(random.nextDouble())) {
                List<Site> next = sites(trial);
                if (next.size() <= MOST_NODES && next.get(next.size() - 1).depth() <= MOST_DEPTH) {
                    sites = next;
                    assurance = tried;
                    best = tried > most + 1e-9 ? trial : best;
                    most = Math.max(most, tried);
                }
            }
        }
        return best;
    }

    /** From the top down. */
    private static List<Site> sites(Formula whole) {
        List<Site> sites = new ArrayList<>(List.of(new Site(whole, null, 0, 0)));
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            for (int index = 0; index < site.part().parts().size(); index++) {
                sites.add(new Site(site.part().parts().get(index), site, index, site.depth() + 1));
            }
        }
        return sites;
    }

    /** Without one of its parts, or with nothing else; a count may instead gain a member or change its span. */
    private Formula cut(Formula formula) {
        List<Formula> parts = new ArrayList<>(formula.parts());
        if (parts.isEmpty()) {
            return formula.not();
        }
        int index = random.nextInt(parts.size());
        if (formula.kind() == Formula.Kind.CHOICE || random.nextInt(5) == 0) {
            return formula.negated() ? parts.get(index).not() : parts.get(index);
        } else if (formula.kind() != Formula.Kind.COUNT) {
            parts.remove(index);
            return formula.over(parts, Span.NONE);
        }
        int move = random.nextInt(3);
        if (move == 0) {
            parts.remove(index);
        } else if (move == 1 && parts.size() < CountSearch.MOST_MEMBERS) {
            Formula member = stock.get(random.nextInt(stock.size()));
            parts.add(random.nextBoolean() ? member : member.not());
        }
        Span old = formula.span();
        int top = (old.modulus() == 0 ? parts.size() : old.modulus() - 1) - 1;
        int most = Math.max(0, Math.min(top, old.most() + random.nextInt(3) - 1));
        int least = old.least() == 0 ? 0 : Math.max(0, Math.min(most, old.least() + random.nextInt(3) - 1));
        return parts.size() <= top ? formula : formula.over(parts, new Span(least, most, old.modulus()));
    }

    private Formula rebuilt(Site site, List<Site> sites) {
        List<Formula> others = new ArrayList<>(stock);
        sites.stream()
                .skip(1)
                .map(Site::part)
                .filter(part -> !part.parts().isEmpty())
                .forEach(others::add);
        double[] costs = new double[others.size()];
        Arrays.setAll(costs, i -> i < stock.size() ? stock.get(i).cost() : FormulaCost.REUSE);
        long[] never = new long[contrast.sample().words()];
        return new RewriteSearch(
                        contrast, sites.get(0).part(), site.part(), rows(site, never), rows(site, BitWords.not(never)))
                .with(others, costs);
    }

    /** The whole, with a conjunction or count of atoms in place of the site's part or beside it, fitted to the rows that turn on it. */
    private Formula climbed(Site site, List<Site> sites) {
        Formula part = site.part();
        List<Formula> flat =
                sites.stream().map(Site::part).filter(Formula::flat).toList();
        boolean replaces = part.parts().isEmpty() || (part.flat() && random.nextBoolean());
        Formula model = replaces || flat.isEmpty() ? part : flat.get(random.nextInt(flat.size()));
        List<Formula> start =
                model.flat() ? model.parts() : List.of(contrast.atoms().get(random.nextInt(contrast.literals())));
        Formula kept = part.kind() == Formula.Kind.AND && part.negated() ? part.not() : part;
        long[] never = new long[contrast.sample().words()];
        long[] off = rows(site, never);
        long[] on = rows(site, BitWords.not(never));
        SampleCell open = SampleCell.of(
                        contrast.sample().yes(), contrast.sample().no())
                .within(replaces ? BitWords.not(never) : kept.rows());
        List<SampleCell> cells = Stream.of(BitWords.and(on, BitWords.not(off)), BitWords.and(off, BitWords.not(on)))
                .map(open::within)
                .filter(SampleCell::mixed)
                .toList();
        if (cells.isEmpty() || start.size() > CountSearch.MOST_MEMBERS) {
            return sites.get(0).part();
        }
        Formula found = new CountSearch(contrast, cells, model.span().modulus()).climb(start);
        return Stream.of(found, found.not())
                .map(one -> replaces
                        ? one
                        : kept.negated() == part.negated()
                                ? Formula.and(kept, one)
                                : Formula.and(kept, one).not())
                .map(one -> put(site, one))
                .max(Comparator.comparingDouble(contrast::assurance))
                .orElseThrow();
    }

    /** Where the whole would hold if the site's part held on these rows. */
    private static long[] rows(Site site, long[] rows) {
        Site parent = site.parent();
        if (parent == null) {
            return rows;
        }
        Formula above = parent.part();
        long[][] parts = new long[above.parts().size()][];
        Arrays.setAll(
                parts, i -> i == site.index() ? rows : above.parts().get(i).rows());
        long[] holds = Truth.of(above.kind(), above.span(), parts);
        return rows(parent, above.negated() ? BitWords.not(holds) : holds);
    }

    /** The whole with another part at the site. */
    private static Formula put(Site site, Formula part) {
        Site parent = site.parent();
        if (parent == null) {
            return part;
        }
        List<Formula> parts = new ArrayList<>(parent.part().parts());
        parts.set(site.index(), part);
        return put(parent, parent.part().over(parts, parent.part().span()));
    }
}
