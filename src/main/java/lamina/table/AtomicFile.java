package lamina.table;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.locks.LockSupport;

/** Writes a file so that a failed or interrupted run leaves the previous one whole. */
public final class AtomicFile {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final int ATTEMPTS = 40;
    private static final long PAUSE_NANOSECONDS = 50_000_000;

    private AtomicFile() {}

    /** Refuses a place that {@link #write} could not write to, so that long work need not be done in vain. */
    public static void checkWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new InputException(file + ": this is a folder. Give the name of a file to write.");
        } else if (!Files.isDirectory(folder)) {
            throw new InputException(file + ": there is no folder " + folder + ". Create it, or write elsewhere.");
        } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new InputException(file + ": you may not write here. Choose another place.");
        }
    }

    /** Writes UTF-8. A link is followed, and a file that is replaced keeps its permissions. */
    public static void write(Path file, String text) {
        checkWritable(file);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            if (!Files.exists(file)) {
                replace(file.toAbsolutePath(), bytes);
            } else if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), bytes);
            } else {
                // A pipe or a device cannot be replaced.
                Files.write(file, bytes);
            }
        } catch (IOException e) {
            throw InputException.of(file.toString(), "write", e);
        }
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(".lamina-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        draft.toFile().deleteOnExit();
        try {
            try (FileChannel channel =
                    FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (view != null && Files.exists(file)) {
                    view.setPermissions(Files.getPosixFilePermissions(file));
                }
                ByteBuffer buffer = ByteBuffer.wrap(bytes);
                while (buffer.hasRemaining()) {
                    channel.write(buffer);
                }
                channel.force(true);
            }
            move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Windows replaces no file that is open, if only for a moment in a virus scanner or in another thread. */
    private static void move(Path draft, Path file) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (!WINDOWS) {
                    throw e;
                } else if (attempt == ATTEMPTS) {
                    throw new InputException(
                            file + ": cannot replace it. Close any program that has it open, or write elsewhere.", e);
                }
                LockSupport.parkNanos(PAUSE_NANOSECONDS);
            }
        }
    }
}
