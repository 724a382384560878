package lamina.model;

import java.util.Arrays;
import lamina.table.NumberColumn;

/** Scores rows for one thread, without allocating unless a window slides. Each array that it returns is its own, and the next call reuses it. */
public final class Scorer {
    private final Program program;
    private final double[] slots;
    private final boolean[] isNew;
    private final int[] bins;
    private final double[] outputs;
    private final double[] parts;
    private final double[][] arguments;

    Scorer(Program program) {
        this.program = program;
        slots = new double[program.slots()];
        isNew = new boolean[program.complete().length];
        bins = new int[program.bins()];
        outputs = new double[program.average().length];
        parts = new double[outputs.length * program.effects().length];
        arguments = Arrays.stream(program.arities()).mapToObj(double[]::new).toArray(double[][]::new);
    }

    /** The outputs, as {@link Target} describes them, for a row as {@link Evaluator} describes it. */
    public double[] outputs(double[] row) {
        return outputsOf(parts(row));
    }

    /** The outputs for a row whose {@link #parts} are at hand. */
    public double[] outputsOf(double[] known) {
        for (int output = 0; output < outputs.length; output++) {
            double sum = program.average()[output];
            for (int at = output; at < known.length; at += outputs.length) {
                sum += known[at];
            }
            outputs[output] = program.link().output(sum);
        }
        return outputs;
    }

    /** How far each effect moves each sum from {@link Model#average}: effect e and output o stand at {@code e * outputs + o}. */
    public double[] parts(double[] row) {
        boolean anyNew = load(row);
        readLetters(row);
        for (Step step : program.steps()) {
            step.run(slots, bins, arguments);
        }
        Arrays.fill(parts, 0);
        for (int effect = 0; effect < program.effects().length; effect++) {
            add(program.effects()[effect], anyNew, effect * outputs.length);
        }
        return parts;
    }

    /** Fills the inputs' slots, and says whether any value is new. */
    private boolean load(double[] row) {
        if (row.length < isNew.length || (row.length > isNew.length && program.readers().length == 0)) {
            throw new IllegalArgumentException("a row needs " + isNew.length + " values, but this has " + row.length);
        }
        boolean anyNew = false;
        for (int input = 0; input < isNew.length; input++) {
            boolean unseen = program.text()[input] && row[input] == Evaluator.UNSEEN;
            slots[input] = unseen ? Double.NaN : NumberColumn.bounded(row[input]);
            isNew[input] = unseen || (program.complete()[input] && Double.isNaN(row[input]));
            anyNew |= isNew[input];
        }
        return anyNew;
    }

    private void readLetters(double[] row) {
        int[] letters = null;
        int input = -1;
        for (Program.Reader reader : program.readers()) {
            if (reader.input() != input) {
                input = reader.input();
                letters = Double.isNaN(row[input]) ? null : Evaluator.letters(row, input);
            }
            slots[reader.to()] = letters == null
                    ? Double.NaN
                    : reader.pool().of(reader.scan().scores(letters, reader.stretch()));
        }
    }

    private void add(Program.Summand effect, boolean anyNew, int first) {
        int[] signs = effect.members().signs();
        int known = 0;
        for (int member = 0; member < signs.length; member++) {
            if ((anyNew && unknown(effect.inputs()[member])) || lacking(effect.defined()[member])) {
                continue;
            }
            known++;
            int region = effect.members().region(bins, member);
            Curve curve = effect.curve();
            if (curve != null && region == effect.members().regions() - 1) {
                double number = slots[effect.along()[member]];
                int line = curve.line(number);
                double along = curve.along(number, line);
                add(effect.utilities(), region + line, signs[member] * (1 - along), first);
                add(effect.utilities(), region + line + 1, signs[member] * along, first);
            } else if (region < effect.members().regions()) {
                add(effect.utilities(), region, signs[member], first);
            }
        }
        for (int output = 0; output < outputs.length; output++) {
            parts[first + output] -= effect.average()[output] * (known / (double) signs.length);
        }
    }

    private void add(double[] utilities, int cell, double times, int first) {
        for (int output = 0; output < outputs.length; output++) {
            parts[first + output] += times * utilities[cell * outputs.length + output];
        }
    }

    private boolean lacking(int[] defined) {
        for (int slot : defined) {
            if (Double.isNaN(slots[slot])) {
                return true;
            }
        }
        return false;
    }

    private boolean unknown(int[] inputs) {
        int count = 0;
        for (int input : inputs) {
            count += isNew[input] ? 1 : 0;
        }
        return count >= Member.unknownFrom(inputs.length);
    }
}
