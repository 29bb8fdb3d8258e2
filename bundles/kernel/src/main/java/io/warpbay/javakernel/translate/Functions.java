package io.warpbay.javakernel.translate;

import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** The C functions of one routine, each after those that it calls, and what they have in common. */
final class Functions {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_INSTRUCTIONS = 100_000;
    private static final int MAX_SHARED_BYTES = 48 << 10;

    final ClassFiles files = new ClassFiles();
    final Structs structs = new Structs();
    final List<String> literals = new ArrayList<>();
    final List<PrintSite> printSites = new ArrayList<>();
    final boolean checksBounds;
    private final boolean isLambda;

    /** Whether threads wait for each other. */
    boolean cooperates;

    private final Map<List<Object>, Callee> done = new HashMap<>();
    private final Set<MethodNode> open = new HashSet<>();
    private final Map<Routine.Site, Integer> sites = new LinkedHashMap<>();
    private final List<String> shared = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int instructions;
    private long sharedBytes;

    Functions(boolean checksBounds, boolean isLambda) {
        this.isLambda = isLambda;
        this.checksBounds = checksBounds;
    }

    /** Returns the function for a static method that a class calls at a place. */
    Callee callee(Class<?> caller, String owner, String name, String descriptor, String place) {
        return Operators.intrinsic(owner, name).map(Callee::builtIn).orElseGet(() -> {
            Class<?> type = ClassFiles.resolve(caller, owner);
            Body body = files.method(type, name, descriptor);
            try {
                return translate(body, place);
            } catch (Refusal refusal) {
                throw body.isPlatform()
                        ? new Refusal(
                                "the call of " + Refusal.nameOf(owner, name), "Compute it before, and pass the result.")
                        : refusal;
            }
        });
    }

    /** Translates a method once, or one of the platform once for each place, so that its faults name that. */
    Callee translate(Body body, String calledAt) {
        MethodNode method = body.method();
        List<Object> key = List.of(method, body.isPlatform() ? calledAt : "");
        Callee callee = done.get(key);
        if (callee != null) {
            return callee;
        }
        if (!open.add(method)) {
            throw new Refusal("the recursion of " + method.name, "Write it as a loop.");
        }
        instructions += method.instructions.size();
        if (open.size() > MAX_DEPTH || instructions > MAX_INSTRUCTIONS) {
            throw new Refusal(
                    "code with calls more than " + MAX_DEPTH + " deep or over " + MAX_INSTRUCTIONS + " instructions",
                    "Split the kernel.");
        }
        if ((method.access & (Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)) != 0) {
            throw new Refusal("the native or synchronized method " + method.name, "Use plain static methods.");
        }
        callee = new MethodWriter(this, body, calledAt).write();
        open.remove(method);
        done.put(key, callee);
        return callee;
    }

    /** Adds a function, and returns its name. Nothing but letters and digits gets from a class file into the source. */
    String define(String result, String method, List<String> parameters, String statements) {
        String name = method.replaceAll("[^A-Za-z0-9]", "") + "_" + done.size();
        text.append("\nstatic inline %s m%s(%s) {\n%s}\n"
                .formatted(
                        result,
                        name,
                        Stream.concat(Stream.of("java::Fault& fault"), parameters.stream())
                                .collect(Collectors.joining(", ")),
                        statements));
        return "m" + name;
    }

    /** A lambda may run late, and several times for one element. */
    void refuseInLambda(String what) {
        if (isLambda) {
            throw new Refusal(
                    "a function on arrays with " + what, "Write a kernel, or do it before and pass the result.");
        }
    }

    /**
     * Tells whether a method is the kernel's own, or is reached only through bridges such as Kotlin's
     * {@code JvmStatic}.
     */
    boolean runsOnce(MethodNode method) {
        return open.stream().allMatch(each -> each.equals(method) || onlyForwards(each));
    }

    private static boolean onlyForwards(MethodNode method) {
        List<AbstractInsnNode> code = List.of(method.instructions.toArray());
        return code.stream().filter(MethodInsnNode.class::isInstance).count() == 1
                && code.stream()
                        .noneMatch(each -> each instanceof JumpInsnNode
                                || each instanceof TableSwitchInsnNode
                                || each instanceof LookupSwitchInsnNode);
    }

    int site(String place, @Nullable String arithmetic) {
        return sites.computeIfAbsent(new Routine.Site(place, arithmetic), unused -> sites.size());
    }

    /** Returns the name of new shared memory. */
    String share(Type element, int length) {
        sharedBytes += ((long) length * CTypes.bytes(element) + 15) / 16 * 16;
        if (sharedBytes > MAX_SHARED_BYTES) {
            throw new Refusal("shared memory of more than " + MAX_SHARED_BYTES + " bytes", "Use smaller tiles.");
        }
        String name = "shared" + shared.size();
        shared.add(name);
        text.append(
                "__shared__ __align__(16) %s %s[%s];\n".formatted(CTypes.stored(element), name, Math.max(1, length)));
        return name;
    }

    List<String> shared() {
        return shared;
    }

    List<Routine.Site> sites() {
        return List.copyOf(sites.keySet());
    }

    String text() {
        return structs.text() + text;
    }
}
