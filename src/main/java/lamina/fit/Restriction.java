package lamina.fit;

/** A constraint on fitted utilities, such as an order among regions. */
@FunctionalInterface
public interface Restriction {
    /** The nearest allowed utilities. Both arrays hold one number per region and output, region by region. */
    double[] project(double[] utilities, double[] precisions);
}
