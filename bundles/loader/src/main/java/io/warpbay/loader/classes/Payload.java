package io.warpbay.loader.classes;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars and native files that travel inside this bundle. They are read as streams, whatever their URLs are. */
public final class Payload {
    private Payload() {}

    public static byte[] read(String resource) throws IOException {
        return read(Payload.class.getClassLoader(), resource);
    }

    public static byte[] read(ClassLoader loader, String resource) throws IOException {
        try (InputStream in = loader.getResourceAsStream(resource)) {
            if (in == null) {
                throw new FileNotFoundException("this build of Warpbay has no " + resource);
            }
            return in.readAllBytes();
        }
    }

    public static byte[] entry(Path jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                throw new FileNotFoundException(jar + " has no " + name);
            }
            return zip.getInputStream(entry).readAllBytes();
        }
    }

    /**
     * Returns a jar's class with another text for one of its constants. It refers to those by number, never by
     * position.
     */
    public static byte[] withConstant(Path jar, String name, String original, String replacement) throws IOException {
        String code = new String(entry(jar, name), StandardCharsets.ISO_8859_1);
        if (!code.contains(constant(original))) {
            throw new IOException(name + " no longer uses " + original);
        }
        return code.replace(constant(original), constant(replacement)).getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String constant(String text) {
        return "\1\0" + (char) text.length() + text;
    }

    /** Tells builds apart, so that two versions of Warpbay never replace each other's files. */
    public static long fingerprint(byte[]... parts) {
        CRC32 sum = new CRC32();
        for (byte[] part : parts) {
            sum.update(part);
        }
        return sum.getValue();
    }
}
