package lamina.expert;

import lamina.table.Names;

/** Hard knowledge of the way in which a prediction moves as a column grows and all else stays equal. */
public sealed interface Monotone extends AboutColumn permits Rising, Falling {
    /** A class, or the name of a numeric target. */
    Object outcome();

    /** 1 if the outcome never falls, and -1 if it never rises. */
    int sign();

    @Override
    default String describe() {
        return Knowledge.spell(outcome()) + " never " + (sign() > 0 ? "falls" : "rises") + " as "
                + Names.quote(column()) + " grows";
    }
}
