package lamina.fit.sums;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Arithmetic on arrays of numbers. Where they hold several outputs, the outputs of one entry lie side by side. */
public final class Vectors {
    private Vectors() {}

    public static double[] of(List<Double> numbers) {
        return numbers.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The numbers of several items, end to end. */
    public static <T> double[] of(List<T> items, Function<T, List<Double>> numbers) {
        return of(items.stream().map(numbers).flatMap(List::stream).toList());
    }

    /** Adding zero turns -0.0 into 0.0. */
    public static List<Double> list(double[] numbers) {
        return Arrays.stream(numbers).map(number -> number + 0.0).boxed().toList();
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        int i = 0;
        // Four at a time, so that each addition need not wait for the one before.
        for (; i + 3 < a.length; i += 4) {
            sum += (a[i] * b[i] + a[i + 1] * b[i + 1]) + (a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3]);
        }
        for (; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** A new array: {@code a + scale * b}. */
    public static double[] plus(double[] a, double scale, double[] b) {
        double[] sum = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            sum[i] = a[i] + scale * b[i];
        }
        return sum;
    }

    /** A new array of the entries' products. */
    public static double[] product(double[] a, double[] b) {
        double[] product = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            product[i] = a[i] * b[i];
        }
        return product;
    }

    public static double[] times(double scale, double[] a) {
        double[] scaled = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            // Adding zero turns -0.0 into 0.0.
            scaled[i] = scale * a[i] + 0.0;
        }
        return scaled;
    }

    public static double[] output(double[] values, int output, int outputs) {
        double[] one = new double[values.length / outputs];
        for (int i = 0; i < one.length; i++) {
            one[i] = values[i * outputs + output];
        }
        return one;
    }

    public static void setOutput(double[] values, int output, int outputs, double[] one) {
        for (int i = 0; i < one.length; i++) {
            values[i * outputs + output] = one[i];
        }
    }

    public static double[] select(double[] values, int[] rows) {
        return select(values, rows, 1);
    }

    /** All the outputs of some rows. */
    public static double[] select(double[] values, int[] rows, int outputs) {
        double[] some = new double[rows.length * outputs];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(values, rows[i] * outputs, some, i * outputs, outputs);
        }
        return some;
    }

    public static double[] totals(double[] values, int outputs) {
        double[] totals = new double[outputs];
        for (int k = 0; k < outputs; k++) {
            double sum = 0;
            int i = k;
            for (; i + 3 * outputs < values.length; i += 4 * outputs) {
                sum += (values[i] + values[i + outputs]) + (values[i + 2 * outputs] + values[i + 3 * outputs]);
            }
            for (; i < values.length; i += outputs) {
                sum += values[i];
            }
            totals[k] = sum;
        }
        return totals;
    }

    /** Each entry's outputs times a square matrix: output j becomes their dot product with line j. Four lines share a pass. */
    public static double[] mapped(double[] values, double[][] lines) {
        int outputs = lines.length;
        double[] mapped = new double[values.length];
        for (int j = 0; j < outputs; j += 4) {
            // The last pass may go over some lines again.
            int first = Math.max(0, Math.min(j, outputs - 4));
            mapFour(
                    values,
                    lines,
                    first,
                    Math.min(first + 1, outputs - 1),
                    Math.min(first + 2, outputs - 1),
                    Math.min(first + 3, outputs - 1),
                    mapped);
        }
        return mapped;
    }

    private static void mapFour(double[] values, double[][] lines, int a, int b, int c, int d, double[] into) {
        int outputs = lines.length;
        double[] woven = new double[4 * outputs];
        for (int k = 0; k < outputs; k++) {
            woven[4 * k] = lines[a][k];
            woven[4 * k + 1] = lines[b][k];
            woven[4 * k + 2] = lines[c][k];
            woven[4 * k + 3] = lines[d][k];
        }
        for (int at = 0; at < values.length; at += outputs) {
            double sumA = 0;
            double sumB = 0;
            double sumC = 0;
            double sumD = 0;
            for (int from = at, k = 0; k < woven.length; from++, k += 4) {
                double value = values[from];
                sumA += value * woven[k];
                sumB += value * woven[k + 1];
                sumC += value * woven[k + 2];
                sumD += value * woven[k + 3];
            }
            into[at + a] = sumA;
            into[at + b] = sumB;
            into[at + c] = sumC;
            into[at + d] = sumD;
        }
    }

    /** Less each output's mean. */
    public static double[] centred(double[] values, int outputs) {
        int rows = values.length / outputs;
        return plus(values, -1.0 / rows, repeat(totals(values, outputs), rows));
    }

    /** The same outputs for each of many rows. */
    public static double[] repeat(double[] outputs, int rows) {
        double[] values = new double[rows * outputs.length];
        for (int k = 0; k < outputs.length; k++) {
            for (int i = k; i < values.length; i += outputs.length) {
                values[i] = outputs[k];
            }
        }
        return values;
    }
}
