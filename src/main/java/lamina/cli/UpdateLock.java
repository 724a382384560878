package lamina.cli;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import lamina.table.InputException;
import org.apache.commons.lang3.SystemUtils;

/**
 * Lets one process at a time update a model file. Saving replaces the model file, so the lock is on a file beside it.
 * The operating system releases the lock of a process that dies.
 */
final class UpdateLock {
    private UpdateLock() {}

    /** Does the work once no other process holds this file's lock. */
    static void holding(Path model, Runnable beforeWaiting, Runnable work) {
        if (Files.exists(model) && !Files.isRegularFile(model)) {
            work.run();
            return;
        }
        try {
            Path real = Files.exists(model) ? model.toRealPath() : model;
            Path file = real.resolveSibling("." + real.getFileName() + ".lock");
            for (boolean done = false; !done; ) {
                if (file.toFile().length() > 0) {
                    throw new InputException(file + ": this file is in the way of the model's lock. Remove it.");
                }
                try (FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    if (lock.tryLock() == null) {
                        beforeWaiting.run();
                        lock.lock();
                    }
                    done = runUnlessDeleted(work, lock, file);
                }
            }
        } catch (IOException e) {
            throw InputException.of(model.toString(), "lock", e);
        }
    }

    /**
     * A holder deletes the lock file and then writes a byte to it, which tells those who waited to open a new one. On
     * Windows the file stays, since a deleted file's name cannot be used again while anybody has it open.
     */
    private static boolean runUnlessDeleted(Runnable work, FileChannel lock, Path file) throws IOException {
        if (lock.size() > 0) {
            return false;
        }
        try {
            work.run();
            return true;
        } finally {
            if (!SystemUtils.IS_OS_WINDOWS) {
                Files.deleteIfExists(file);
                lock.write(ByteBuffer.allocate(1));
            }
        }
    }
}
