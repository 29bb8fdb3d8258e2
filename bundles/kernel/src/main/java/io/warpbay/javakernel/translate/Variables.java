package io.warpbay.javakernel.translate;

import io.warpbay.javakernel.bytecode.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Frame;

/** The variables of one C function: one for each slot and type. All are declared first, so that a goto crosses none. */
final class Variables {
    private final Map<String, String> declarations = new TreeMap<>();
    private final List<String> parameters = new ArrayList<>();
    private final Set<String> passed = new HashSet<>();

    Variables(MethodNode method) {
        int local = 0;
        for (Type type : Type.getArgumentTypes(method.desc)) {
            String name = CTypes.tag(type) + local;
            parameters.add(CTypes.of(type) + " " + name);
            passed.add(name);
            local += type.getSize();
        }
    }

    String local(int index, Type type) {
        return declare(CTypes.tag(type) + index, type);
    }

    /** Returns the value that lies so far below the top of the stack. */
    String top(Frame<Slot> frame, int depth) {
        int index = frame.getStackSize() - 1 - depth;
        Type type = frame.getStack(index).type();
        return declare("s" + index + "_" + CTypes.tag(type), type);
    }

    /** Returns the topmost values, the deepest first. */
    List<String> topmost(Frame<Slot> frame, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> top(frame, count - 1 - i))
                .toList();
    }

    /** Returns a variable that nothing else uses. */
    String fresh(Type type) {
        return declare("kept" + declarations.size(), type);
    }

    /** Returns new storage for a local array. */
    String storage(Type element, int length) {
        String name = "storage" + declarations.size();
        declarations.put(name, CTypes.stored(element) + " " + name + "[" + Math.max(1, length) + "]");
        return name;
    }

    List<String> parameters() {
        return parameters;
    }

    String declarations() {
        return declarations.values().stream()
                .map(declaration -> "  " + declaration + ";\n")
                .collect(Collectors.joining());
    }

    private String declare(String name, Type type) {
        if (!passed.contains(name)) {
            declarations.put(name, CTypes.of(type) + " " + name);
        }
        return name;
    }
}
