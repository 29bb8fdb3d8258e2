package io.warpbay.javakernel.translate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.Slot;
import io.warpbay.javakernel.bytecode.ValueClasses;
import io.warpbay.kernel.KernelCompilationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/**
 * A method as CUDA C.
 *
 * @param written the numbers of the parameters whose elements it may change
 * @param cooperates whether its threads wait for each other
 */
public record Translation(Routine routine, Set<Integer> written, boolean cooperates, List<PrintSite> printSites) {
    private static final String SUPPORT = support();

    /**
     * Translates a kernel. Its words are the first site, the flag, the arguments, and if it prints the memory for that.
     * An array's length follows it, and an object is its primitives.
     */
    public static Translation ofKernel(String name, Method method, boolean checksBounds) {
        Functions functions = new Functions(checksBounds, false);
        String place = method.getDeclaringClass().getName();
        try {
            Body body = functions.files.method(
                    method.getDeclaringClass(), method.getName(), Type.getMethodDescriptor(method));
            place = body.place();
            Callee callee = functions.translate(body, place);
            List<String> parameters = new ArrayList<>(List.of("int first_site", "void* flag"));
            List<String> arguments = new ArrayList<>(List.of("{}"));
            Type[] types = Type.getArgumentTypes(method);
            for (int i = 1; i < types.length; i++) {
                if (types[i].getSort() != Type.ARRAY) {
                    arguments.add(functions.structs.value(method.getParameterTypes()[i], type -> {
                        parameters.add(type + " value" + parameters.size());
                        return "value" + (parameters.size() - 1);
                    }));
                } else {
                    parameters.add(CTypes.stored(types[i].getElementType()) + "* data" + i);
                    parameters.add("int length" + i);
                    arguments.add("{data" + i + ", length" + i + "}");
                }
            }
            boolean prints = !functions.printSites.isEmpty();
            if (prints) {
                parameters.add("unsigned long long* printed");
            }
            String entry = """
                    __global__ void run(%s) {
                      java::await_earlier_work();
                      java::Fault fault = {flag, first_site, true%s};
                      java::clear_shared(%s);
                      %s;
                    }
                    """.formatted(
                            String.join(", ", parameters),
                            prints ? ", false, printed" : "",
                            String.join(", ", functions.shared()),
                            callee.call(arguments));
            return new Translation(
                    routine(name, functions, entry, parameters.size()),
                    Set.copyOf(callee.written()),
                    functions.cooperates,
                    List.copyOf(functions.printSites));
        } catch (Refusal refusal) {
            throw refused(name, refusal.at(place));
        }
    }

    /** Translates a lambda that a class has made. Its words are the first site and what it captures. */
    public static Routine ofLambda(Class<?> maker, SerializedLambda lambda, Class<?> operand) {
        Functions functions = new Functions(true, true);
        String name = Refusal.nameOf(lambda.getImplClass(), lambda.getImplMethodName());
        String place = Type.getObjectType(lambda.getCapturingClass()).getClassName();
        try {
            Class<?> owner = ClassFiles.resolve(maker, lambda.getImplClass());
            boolean isStatic = lambda.getImplMethodKind() == MethodHandleInfo.REF_invokeStatic;
            Body body = !isStatic && ValueClasses.includes(owner)
                    ? functions.files.instanceMethod(owner, lambda.getImplMethodName(), lambda.getImplMethodSignature())
                    : functions.files.method(owner, lambda.getImplMethodName(), lambda.getImplMethodSignature());
            place = body.isPlatform() ? place : body.place();
            name = lambda.getImplMethodName().contains("lambda$") ? "lambda at " + place : name;
            if (!isStatic && !ValueClasses.includes(owner)) {
                throw new Refusal(
                        "a function that uses an object, such as this,",
                        "Copy what it needs into local primitives or a record.");
            }
            List<String> words = new ArrayList<>(List.of("first site"));
            List<String> arguments = argumentsOf(body, lambda.getCapturedArgCount(), functions.structs, words);
            Callee callee =
                    functions.callee(maker, lambda.getImplClass(), body.method().name, body.method().desc, place);
            String entry = """
                    static inline %1$s call(const unsigned long long* words, const void* flag, %1$s x0, %1$s x1) {
                      java::Fault fault = {const_cast<void*>(flag), static_cast<int>(words[0]), false};
                      return %2$s;
                    }
                    """.formatted(CTypes.of(Type.getType(operand)), callee.call(arguments));
            return routine(name, functions, entry, words.size());
        } catch (Refusal refusal) {
            throw refused(name, refusal.at(place));
        }
    }

    /** Adds the type of each word that a captured value takes. */
    private static List<String> argumentsOf(Body body, int captured, Structs structs, List<String> words) {
        List<String> arguments = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(body.method().desc)) {
            int operand = arguments.size() - captured;
            if (operand < 0
                    && type.getSort() == Type.OBJECT
                    && ClassFiles.isValueClass(body.owner(), type.getInternalName())) {
                arguments.add(structs.value(
                        ClassFiles.resolve(body.owner(), type.getInternalName()), each -> nextWord(each, words)));
            } else if (Slot.isPrimitive(type)) {
                arguments.add(
                        operand < 0
                                ? nextWord(CTypes.of(type), words)
                                : "static_cast<" + CTypes.of(type) + ">(x" + operand + ")");
            } else {
                throw type.getClassName().startsWith("kotlin.jvm.internal.Ref")
                        ? new Refusal("a function that captures a var", "Copy it into a val first.")
                        : new Refusal(
                                "a function that captures or takes a " + type.getClassName(),
                                "Capture primitives or records of them, or write a kernel.");
            }
        }
        return arguments;
    }

    private static String nextWord(String type, List<String> words) {
        words.add(type);
        return "java::from_word<" + type + ">(words[" + (words.size() - 1) + "])";
    }

    private static Routine routine(String name, Functions functions, String entry, int words) {
        String text = functions.text() + "\n" + entry;
        String symbol = "java_" + CacheFiles.nameFor(name + text).substring(0, 32);
        return new Routine(
                name, symbol, SUPPORT + "\nnamespace " + symbol + " {\n" + text + "}\n", words, functions.sites());
    }

    private static KernelCompilationException refused(String name, Refusal refusal) {
        return new KernelCompilationException(name, String.valueOf(refusal.getMessage()));
    }

    private static String support() {
        try (InputStream in = requireNonNull(Translation.class.getResourceAsStream("java.cuh"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
