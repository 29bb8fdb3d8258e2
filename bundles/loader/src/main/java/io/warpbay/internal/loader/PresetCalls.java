package io.warpbay.internal.loader;

import io.warpbay.WarpbayException;
import io.warpbay.loader.classes.Payload;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** Finds the native functions that bound code calls, since calling one that a library lacks ends the process. */
public final class PresetCalls {
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    /** The size of each kind of constant, by its tag (JVMS 4.4). */
    private static final int[] BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ClassLoader bundle;
    private final String preset;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> functions = new TreeSet<>();

    private PresetCalls(ClassLoader bundle, String library) {
        this.bundle = bundle;
        this.preset = "org/bytedeco/cuda/global/" + library;
    }

    /** Returns a library's functions that a class calls, or any that it leads to in its package. */
    public static List<String> of(Class<?> ofTheBundle, String className, String library) {
        PresetCalls calls = new PresetCalls(ofTheBundle.getClassLoader(), library);
        try {
            calls.read(className.replace('.', '/'));
        } catch (IOException e) {
            throw new WarpbayException(
                    "The bundle of " + library + " is damaged (" + e.getMessage() + "). Install it again.", e);
        }
        return List.copyOf(calls.functions);
    }

    private void read(String name) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Payload.read(bundle, name + ".class")));
        in.skipNBytes(8);
        int count = in.readUnsignedShort();
        int[] tags = new int[count];
        String[] texts = new String[count];
        ByteBuffer[] links = new ByteBuffer[count];
        for (int i = 1; i < count; i += tags[i] == LONG || tags[i] == DOUBLE ? 2 : 1) {
            tags[i] = in.readUnsignedByte();
            texts[i] = tags[i] == TEXT ? in.readUTF() : "";
            links[i] = ByteBuffer.wrap(in.readNBytes(BYTES[tags[i]]));
        }
        IntFunction<String> nameAt = index -> texts[links[index].getChar(0)];
        for (int i = 1; i < count; i++) {
            if (tags[i] == METHOD && nameAt.apply(links[i].getChar(0)).equals(preset)) {
                functions.add(nameAt.apply(links[i].getChar(2)));
            } else if (tags[i] == CLASS
                    && nameAt.apply(i).startsWith(name.substring(0, name.lastIndexOf('/') + 1))
                    && seen.add(nameAt.apply(i))) {
                read(nameAt.apply(i));
            }
        }
    }
}
