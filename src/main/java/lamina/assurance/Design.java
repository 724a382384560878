package lamina.assurance;

import lamina.model.Feature;

/** A feature's counts per region at every training row, in a form for the fitter's inner loops. */
public sealed interface Design permits SingleDesign, CountDesign {
    static Design of(Feature feature, Variables variables) {
        Locator locator = new Locator(feature.regions(), variables);
        int regions = feature.regions().size();
        return feature.members().size() == 1 && feature.members().get(0).sign() == 1
                ? new SingleDesign(locator.regionOfRow(feature.members().get(0)), regions)
                : CountDesign.of(feature.members(), locator::regionOfRow, variables.rows(), regions);
    }

    int regions();

    /** The steps that one pass over it takes. */
    long size();

    /** Adds its part to every row's scores. Utilities and scores hold one number per output, side by side. */
    void addTo(double[] scores, double[] utilities, int outputs);

    /** For each region and output, the sum over rows of the count times the row's value. */
    double[] gather(double[] values, int outputs);

    Curvature curvature(Evidence evidence);

    /** One region's count at every row. */
    double[] counts(int region);

    /** For each region the rows with a count in it, and last the rows with a count in any. */
    long[] support();
}
