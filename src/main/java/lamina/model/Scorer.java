package lamina.model;

import java.util.Arrays;

/** Scores rows for one thread, without allocating. Each array that it returns is its own, and the next call reuses it. */
public final class Scorer {
    private final Program program;
    private final double[] slots;
    private final int[] bins;
    private final double[] outputs;
    private final double[] parts;
    private final double[][] arguments;

    Scorer(Program program) {
        this.program = program;
        slots = new double[program.slots()];
        bins = new int[program.bins()];
        outputs = new double[program.base().length];
        parts = new double[outputs.length * program.effects().length];
        arguments = Arrays.stream(program.arities()).mapToObj(double[]::new).toArray(double[][]::new);
    }

    /** The outputs, as {@link Target} describes them, for a row as {@link Evaluator} describes it. */
    public double[] outputs(double[] row) {
        run(row);
        System.arraycopy(program.base(), 0, outputs, 0, outputs.length);
        for (int at = 0; at < parts.length; at += outputs.length) {
            for (int output = 0; output < outputs.length; output++) {
                outputs[output] += parts[at + output];
            }
        }
        return outputs;
    }

    /** What each effect adds to each output: effect e and output o stand at {@code e * outputs + o}. */
    public double[] parts(double[] row) {
        run(row);
        return parts;
    }

    private void run(double[] row) {
        if (row.length != program.inputs()) {
            throw new IllegalArgumentException(
                    "a row needs " + program.inputs() + " values, but this has " + row.length);
        }
        System.arraycopy(row, 0, slots, 0, row.length);
        for (Step step : program.steps()) {
            step.run(slots, bins, arguments);
        }
        for (int effect = 0; effect < program.effects().length; effect++) {
            program.effects()[effect].add(
                    bins, program.utilities()[effect], parts, effect * outputs.length, outputs.length);
        }
    }
}
