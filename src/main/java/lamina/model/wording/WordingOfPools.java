package lamina.model.wording;

import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;

/** A pooled term in words: the pool's frame around the window's own phrases. */
final class WordingOfPools {
    private WordingOfPools() {}

    static String pooled(Term.Pooled pooled, WordingOfTerms terms) {
        if (pooled.window() instanceof LetterWindow letters) {
            return WordingOfMotifs.pooled(pooled, letters, terms);
        }
        return WordingOfFilters.pooled((Filter) pooled.window(), pooled.stretch(), pooled.pool(), terms);
    }

    /**
     * @param score what the window measures, without an article: {@code rise over 4 places}
     * @param where the stretch, with its preposition: {@code in t1..t40}
     */
    static String frame(Pool pool, String score, String where) {
        String passes = " of places " + where + " where the " + score + " is above " + Wording.number(pool.above());
        return switch (pool.kind()) {
            case COUNT -> "number" + passes;
            case SHARE -> "share" + passes;
            case MEAN -> "mean " + score + " " + where;
            case BEST -> "highest " + score + " " + where;
            case SOFT_BEST -> "soft maximum of the " + score + " " + where;
            case LEAST -> "lowest " + score + " " + where;
        };
    }
}
