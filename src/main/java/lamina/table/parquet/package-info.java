/**
 * Reads Parquet files as rows of cells. Apache Parquet's library decodes the metadata and the values. Its own file
 * reader needs Hadoop and holds a whole row group, so this package finds the pages, and holds one for each column.
 */
@NullMarked
package lamina.table.parquet;

import org.jspecify.annotations.NullMarked;
