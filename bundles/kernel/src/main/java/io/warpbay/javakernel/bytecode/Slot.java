package io.warpbay.javakernel.bytecode;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What is known of a local variable or a place on the stack.
 *
 * @param origins for an array or a text, the numbers of the parameters and the instructions that it may come from
 * @param constant its value, if that is the same on all paths
 */
public record Slot(Type type, Set<Object> origins, @Nullable Number constant) implements Value {
    public static final Slot UNUSABLE = of(Type.getType(Object.class));

    public static Slot of(Type type) {
        return new Slot(type, Set.of(), null);
    }

    public static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    @Override
    public int getSize() {
        return type.getSize();
    }

    public Slot merge(Slot other) {
        if (!type.equals(other.type)) {
            return UNUSABLE;
        }
        Set<Object> both = new HashSet<>(origins);
        both.addAll(other.origins);
        return new Slot(type, both, Objects.equals(constant, other.constant) ? constant : null);
    }
}
