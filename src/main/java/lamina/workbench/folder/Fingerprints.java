package lamina.workbench.folder;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lamina.table.InputException;

/** The SHA-256 of files, by which the workbench tells that one has changed. */
public final class Fingerprints {
    /** That of a file that does not exist. */
    public static final String ABSENT = "";

    /** A larger file is read again only when its size or its time has changed. */
    private static final long ALWAYS_READ = 100_000;

    private record Known(String stamp, String hash) {}

    private final Map<Path, Known> known = new ConcurrentHashMap<>();

    public String of(Path file) {
        if (!Files.isRegularFile(file)) {
            return ABSENT;
        }
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            String stamp = facts.size() + " " + facts.lastModifiedTime() + " " + facts.fileKey();
            Known last = known.get(file);
            if (last != null && last.stamp.equals(stamp) && facts.size() > ALWAYS_READ) {
                return last.hash;
            }
            MessageDigest digest = digest();
            try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
                in.transferTo(OutputStream.nullOutputStream());
            }
            String hash = HexFormat.of().formatHex(digest.digest());
            known.put(file, new Known(stamp, hash));
            return hash;
        } catch (IOException e) {
            throw InputException.of(String.valueOf(file.getFileName()), "read", e);
        }
    }

    static String of(byte[] bytes) {
        return HexFormat.of().formatHex(digest().digest(bytes));
    }

    private static MessageDigest digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
