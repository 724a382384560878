package lamina.model;

/**
 * A compiled model: steps that fill numbered slots and bins, and then the effects, which look their regions up.
 *
 * @param arities the length of each array of arguments that the steps borrow
 * @param utilities for each effect, the value of region r and output o at {@code r * outputs + o}
 */
record Program(
        int inputs,
        int slots,
        int bins,
        int[] arities,
        Step[] steps,
        double[] base,
        Lookup[] effects,
        double[][] utilities) {}
