package lamina.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.window.Filter;

/** One step of a {@link Program}. A slot holds a number, the code of a text, or NaN for a missing value. */
sealed interface Step {
    void run(double[] slots, int[] bins, double[][] arguments);

    /** Sets a constant. */
    record Load(double value, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            slots[to] = value;
        }
    }

    /** Applies an operation, gathering its arguments in the array that it borrows. */
    record Compute(Op op, int[] from, int borrowed, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            double[] values = arguments[borrowed];
            for (int at = 0; at < from.length; at++) {
                values[at] = slots[from[at]];
            }
            slots[to] = op.apply(values);
        }
    }

    /** Slides filters of one stride along the same numbers, and pools each one's scores into its slot. */
    record Slide(int[] from, List<Term.Pooled> shapes, List<Integer> to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            double[] numbers = new double[from.length];
            for (int at = 0; at < from.length; at++) {
                numbers[at] = slots[from[at]];
            }
            double[] sums = ((Filter) shapes.get(0).window()).blockSums(numbers);
            for (int at = 0; at < shapes.size(); at++) {
                Term.Pooled shape = shapes.get(at);
                slots[to.get(at)] = shape.pool().of(((Filter) shape.window()).weigh(sums, shape.stretch()));
            }
        }
    }

    /** Turns the code of a text into a number. */
    record Translate(int from, double[] table, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            slots[to] = Double.isNaN(slots[from]) ? Double.NaN : table[(int) slots[from]];
        }
    }

    /** Counts a feature's members in each of its regions, into a run of slots. */
    record Tally(Members members, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            Arrays.fill(slots, to, to + members.regions(), 0);
            for (int member = 0; member < members.signs().length; member++) {
                int region = members.region(bins, member);
                if (region < members.regions()) {
                    slots[to + region] += members.signs()[member];
                }
            }
        }
    }

    /** Finds the bin of a text. The table's first entry is for a missing value. */
    record BinText(int from, int[] table, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            bins[to] = table[Double.isNaN(slots[from]) ? 0 : (int) slots[from] + 1];
        }
    }

    /** Finds the bin of a number. The table is an {@link AxisBins#numberTable}. */
    record BinNumber(int from, double[] cuts, int[] table, int[] small, int to) implements Step {
        private static final int SMALL = 32;

        /** Counts, squares and ranks are small whole numbers, whose bins are worked out beforehand. */
        static BinNumber of(int from, double[] cuts, int[] table, int to) {
            int[] small = IntStream.range(-SMALL, SMALL)
                    .map(number -> table[AxisBins.place(cuts, number)])
                    .toArray();
            return new BinNumber(from, cuts, table, small, to);
        }

        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            double number = slots[from];
            int whole = (int) number;
            bins[to] = whole == number && whole >= -SMALL && whole < SMALL
                    ? small[whole + SMALL]
                    : table[AxisBins.place(cuts, number)];
        }
    }

    /** Sets a bin to 1 if two numbers are in a relation, and else to 0. */
    record Relate(Relation relation, double by, int left, int right, int to) implements Step {
        @Override
        public void run(double[] slots, int[] bins, double[][] arguments) {
            boolean holds =
                    switch (relation) {
                        case SAME -> slots[left] == slots[right];
                        case LESS -> slots[left] < slots[right];
                        case DIFFER -> Math.abs(slots[left] - slots[right]) == by;
                    };
            bins[to] = holds ? 1 : 0;
        }
    }

    /** The conditions on two axes. */
    enum Relation {
        SAME,
        LESS,
        DIFFER
    }
}
