package lamina.fit.sums;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import lamina.model.Member;
import lamina.table.Bits;
import org.jspecify.annotations.Nullable;

/** The design of a feature with several members: for each row, its regions in rising order with their counts. */
public record CountDesign(
        int[] starts,
        short[] regionOf,
        float[] countOf,
        int regions,
        @Nullable Supplier<Design> unsigned) implements Design {
    private static final int CHUNK = 256;

    /** Counts members that each have one region, given the rows of each. */
    public static CountDesign of(List<Member> members, List<long[]> boxes, int rows) {
        int[] counts = new int[rows];
        int[] listed = new int[rows];
        for (int member = 0; member < members.size(); member++) {
            int sign = members.get(member).sign();
            for (int i = Bits.list(boxes.get(member), boxes.get(member), listed) - 1; i >= 0; i--) {
                counts[listed[i]] += sign;
            }
        }
        int[] starts = new int[rows + 1];
        float[] countOf = new float[rows + 1];
        for (int row = 0; row < rows; row++) {
            countOf[starts[row]] = counts[row];
            starts[row + 1] = starts[row] + (counts[row] == 0 ? 0 : 1);
        }
        return new CountDesign(starts, new short[starts[rows]], Arrays.copyOf(countOf, starts[rows]), 1, null);
    }

    /** Counts the members, given where each falls. */
    public static CountDesign of(
            List<Member> members, Function<Member, RegionLocator.Placement> locate, int rows, int regions) {
        RegionLocator.Placement[] located = members.stream().map(locate).toArray(RegionLocator.Placement[]::new);
        int[] regionOfRow = new int[CHUNK];
        int[] signs = members.stream().mapToInt(Member::sign).toArray();
        int[] starts = new int[rows + 1];
        short[] regionOf = new short[rows + regions];
        float[] countOf = new float[regionOf.length];

        int[] counts = new int[CHUNK * (regions + 1)];
        int size = 0;
        for (int first = 0; first < rows; first += CHUNK) {
            int length = Math.min(CHUNK, rows - first);
            for (int member = 0; member < located.length; member++) {
                located[member].regions(first, length, regionOfRow);
                for (int i = 0, sign = signs[member]; i < length; i++) {
                    counts[i * (regions + 1) + regionOfRow[i]] += sign;
                }
            }
            for (int i = 0; i < length; i++) {
                if (size + regions > regionOf.length) {
                    regionOf = Arrays.copyOf(regionOf, 2 * regionOf.length);
                    countOf = Arrays.copyOf(countOf, regionOf.length);
                }
                for (int region = 0; region < regions; region++) {
                    int count = counts[i * (regions + 1) + region];
                    regionOf[size] = (short) region;
                    countOf[size] = count;
                    size += count == 0 ? 0 : 1;
                }
                starts[first + i + 1] = size;
            }
            Arrays.fill(counts, 0);
        }
        return new CountDesign(starts, Arrays.copyOf(regionOf, size), Arrays.copyOf(countOf, size), regions, null);
    }

    /** Adds up the shares of several members of a curve. */
    static CountDesign ofCurves(List<Member> members, List<CurveDesign> curves) {
        int rows = curves.get(0).cellOfRow().length;
        int cells = curves.get(0).regions();
        int[] starts = new int[rows + 1];
        short[] regionOf = new short[rows * Math.min(cells, 2 * members.size())];
        float[] countOf = new float[regionOf.length];
        double[] shares = new double[cells + 2];
        for (int row = 0, size = 0; row < rows; row++) {
            Arrays.fill(shares, 0);
            for (int member = 0; member < members.size(); member++) {
                CurveDesign curve = curves.get(member);
                shares[curve.cellOfRow()[row]] += members.get(member).sign() * (1 - curve.along()[row]);
                shares[curve.cellOfRow()[row] + 1] += members.get(member).sign() * curve.along()[row];
            }
            for (int cell = 0; cell < cells; cell++) {
                if (shares[cell] != 0) {
                    regionOf[size] = (short) cell;
                    countOf[size++] = (float) shares[cell];
                }
            }
            starts[row + 1] = size;
        }
        return new CountDesign(
                starts, Arrays.copyOf(regionOf, starts[rows]), Arrays.copyOf(countOf, starts[rows]), cells, null);
    }

    /** The same counts, of members whose signs may cancel: only their design without signs knows the support. */
    CountDesign signed(Supplier<Design> withoutSigns) {
        return new CountDesign(starts, regionOf, countOf, regions, withoutSigns);
    }

    /** The same counts, without the means to find their support, which hold on to the table. */
    public CountDesign withoutSupport() {
        return new CountDesign(starts, regionOf, countOf, regions, null);
    }

    private int rows() {
        return starts.length - 1;
    }

    @Override
    public long size() {
        return Math.max(rows(), regionOf.length);
    }

    /** Like {@link #gather}, it takes three outputs to a pass where it can. */
    @Override
    public void addTo(double[] scores, double[] utilities, int outputs) {
        int k = 0;
        for (; k + 3 <= outputs; k += 3) {
            for (int row = 0, i = 0, to = k; row < rows(); row++, to += outputs) {
                double first = 0;
                double second = 0;
                double third = 0;
                for (int end = starts[row + 1]; i < end; i++) {
                    int from = regionOf[i] * outputs + k;
                    double count = countOf[i];
                    first += count * utilities[from];
                    second += count * utilities[from + 1];
                    third += count * utilities[from + 2];
                }
                scores[to] += first;
                scores[to + 1] += second;
                scores[to + 2] += third;
            }
        }
        for (; k < outputs; k++) {
            for (int row = 0, i = 0; row < rows(); row++) {
                double sum = 0;
                for (int end = starts[row + 1]; i < end; i++) {
                    sum += countOf[i] * utilities[regionOf[i] * outputs + k];
                }
                scores[row * outputs + k] += sum;
            }
        }
    }

    @Override
    public double[] gather(double[] values, int outputs) {
        double[] sums = new double[regions * outputs];
        int k = 0;
        for (; k + 3 <= outputs; k += 3) {
            for (int row = 0, i = 0, from = k; row < rows(); row++, from += outputs) {
                double first = values[from];
                double second = values[from + 1];
                double third = values[from + 2];
                for (int end = starts[row + 1]; i < end; i++) {
                    int to = regionOf[i] * outputs + k;
                    double count = countOf[i];
                    sums[to] += count * first;
                    sums[to + 1] += count * second;
                    sums[to + 2] += count * third;
                }
            }
        }
        for (; k < outputs; k++) {
            for (int row = 0, i = 0; row < rows(); row++) {
                double value = values[row * outputs + k];
                for (int end = starts[row + 1]; i < end; i++) {
                    sums[regionOf[i] * outputs + k] += countOf[i] * value;
                }
            }
        }
        return sums;
    }

    /** The outputs share one matrix, each in proportion to its total: exact in the first round, and close later. */
    @Override
    public Hessian curvature(Evidence evidence) {
        double[] withBase = new double[regions];
        double[] products = products(evidence.rowShares(), withBase);
        BandMatrix[] matrices = new BandMatrix[evidence.outputs()];
        double[][] scaled = new double[evidence.outputs()][];
        for (int k = 0; k < matrices.length; k++) {
            double total = evidence.totalCurvature()[k];
            matrices[k] = new BandMatrix(regions, regions - 1);
            for (int a = 0; a < regions; a++) {
                for (int b = 0; b <= a; b++) {
                    matrices[k].add(a, b, total * products[a * regions + b]);
                }
            }
            scaled[k] = Arrays.stream(withBase).map(sum -> total * sum).toArray();
        }
        return new Hessian(matrices, scaled, evidence.totalCurvature());
    }

    /** The weighted sums of the products of two counts, as a lower triangle. Adds the counts' own sums to {@code sums}. */
    public double[] products(double[] weights, double[] sums) {
        double[] products = new double[regions * regions];
        for (int row = 0; row < rows(); row++) {
            for (int i = starts[row]; i < starts[row + 1]; i++) {
                double weighted = weights[row] * countOf[i];
                sums[regionOf[i]] += weighted;
                for (int j = starts[row], line = regionOf[i] * regions; j <= i; j++) {
                    products[line + regionOf[j]] += weighted * countOf[j];
                }
            }
        }
        return products;
    }

    @Override
    public long[] support(double[] counts) {
        if (unsigned != null) {
            return unsigned.get().support(counts);
        }
        long[] support = new long[regions + 1];
        for (int row = 0; row < counts.length; row++) {
            for (int i = starts[row]; i < starts[row + 1]; i++) {
                support[regionOf[i]] += (long) counts[row];
            }
            support[regions] += starts[row + 1] > starts[row] ? (long) counts[row] : 0;
        }
        return support;
    }
}
