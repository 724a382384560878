/** Turns the bytes of CSV, xlsx, Parquet, ARFF and FASTA files into rows of cells under a header. */
@NullMarked
package lamina.table.format;

import org.jspecify.annotations.NullMarked;
