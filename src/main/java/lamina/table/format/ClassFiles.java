package lamina.table.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Several FASTA files read as one, where each file is a class and gives it its name. */
final class ClassFiles implements Lines {
    /** Opens one of the files. */
    interface Opener {
        InputStream open(Path file) throws IOException;
    }

    private final Iterator<Path> files;
    private final ReadOptions options;
    private final Opener opener;
    private InputStream source = InputStream.nullInputStream();
    private @Nullable Lines present;

    ClassFiles(List<Path> files, ReadOptions options, Opener opener) {
        Map<String, Path> classes = new HashMap<>();
        for (Path file : files) {
            Path other = classes.put(label(file), file);
            if (other != null) {
                throw new InputException(other + " and " + file + " would both be the class " + Names.quote(label(file))
                        + ". Rename one, or join them into one file.");
            }
        }
        this.files = files.iterator();
        this.options = options;
        this.opener = opener;
    }

    /** A file's name without its folder and ending. */
    private static String label(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)(\\.[a-z0-9]+)?(\\.gz)?$", "");
    }

    @Override
    public List<String> names() {
        return FastaLines.NAMES;
    }

    @Override
    public @Nullable Line next() throws IOException {
        Line line = present == null ? null : present.next();
        if (line != null || !files.hasNext()) {
            return line;
        }
        close();
        Path file = files.next();
        try {
            source = opener.open(file);
            present = FormatDetector.open(file, file.toString(), source, options);
            if (!(present instanceof FastaLines fasta)) {
                throw new InputException(file + ": this holds no FASTA record. Give one FASTA file for each class,"
                        + " or one table with a column of classes.");
            }
            present = fasta.labelled(label(file));
            return next();
        } catch (IOException e) {
            throw InputException.of(file.toString(), "read", e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(present, source);
    }
}
