package lamina.model;

import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import org.jspecify.annotations.Nullable;

/**
 * A compiled model: steps that fill numbered slots and bins, and then the effects, which look their regions up.
 *
 * @param arities the length of each array of arguments that the steps borrow
 * @param text for each input, whether it holds texts
 * @param complete for each input, whether a missing value is a new one
 * @param average the sums of the average row
 */
record Program(
        int slots,
        int bins,
        int[] arities,
        boolean[] text,
        boolean[] complete,
        Reader[] readers,
        Step[] steps,
        double[] average,
        Summand[] effects,
        Target.Link link) {
    /** Pools a window over the letters of an input, into a slot. Readers run before the steps. */
    record Reader(int input, LetterWindow.Scan scan, Stretch stretch, Pool pool, int to) {}

    /**
     * One effect.
     *
     * @param utilities the value of cell r and output o at {@code r * outputs + o}
     * @param along for each member, the slot of its first axis
     * @param inputs for each member, the inputs that it reads
     * @param defined for each member, the slots of its {@link Effect#defined} axes
     */
    record Summand(
            Members members,
            int[][] inputs,
            int[][] defined,
            @Nullable Curve curve,
            int[] along,
            double[] utilities,
            double[] average) {}
}
