package io.warpbay.javakernel.translate;

import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.Slot;
import java.io.PrintStream;
import java.lang.invoke.MethodType;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Translates one method's calls of {@code System.out}, and the texts and arguments that it makes for them. */
final class Printing {
    private static final Type STRING = Type.getType(String.class);
    private static final Type BUILDER = Type.getType(StringBuilder.class);
    private static final Type OBJECTS = Type.getType(Object[].class);
    private static final Type STREAM = Type.getType(PrintStream.class);
    private static final Map<Type, Type> BOXES = Stream.of(
                    boolean.class,
                    char.class,
                    byte.class,
                    short.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .collect(Collectors.toMap(
                    type -> Type.getType(MethodType.methodType(type).wrap().returnType()), Type::getType));

    private final Functions functions;
    private final Statements out;
    private final Variables variables;
    /** What each joining of texts has taken, and what has been put into each array of arguments. */
    private final Map<Object, List<Value>> parts = new HashMap<>();

    Printing(Functions functions, Statements out, Variables variables) {
        this.functions = functions;
        this.out = out;
        this.variables = variables;
    }

    /** Tells whether a type occurs only on the way to a call that prints. */
    static boolean holds(Type type) {
        return type.equals(STRING)
                || type.equals(BUILDER)
                || type.equals(OBJECTS)
                || type.equals(STREAM)
                || BOXES.containsKey(type);
    }

    /** A box is its primitive, and a literal its number. The others hold nothing. */
    static String cTypeOf(Type type) {
        return CTypes.of(BOXES.getOrDefault(type, Type.INT_TYPE));
    }

    /** Writes an instruction if it is a step of printing, and tells whether it was. */
    boolean write(AbstractInsnNode instruction, Frame<Slot> before, Frame<Slot> after) {
        if (instruction instanceof LdcInsnNode load && load.cst instanceof String text) {
            functions.literals.add(text);
            out.assign(variables.top(after, 0), String.valueOf(functions.literals.size() - 1));
        } else if (beginsEmpty(instruction)) {
            parts.put(instruction, new ArrayList<>());
            out.assign(variables.top(after, 0), "0");
        } else if (instruction instanceof InvokeDynamicInsnNode join
                && join.bsm.getName().equals("makeConcatWithConstants")) {
            parts.put(join, arguments(Type.getArgumentTypes(join.desc), before));
            out.assign(variables.top(after, 0), "0");
        } else if (instruction instanceof MethodInsnNode call && call.owner.equals(BUILDER.getInternalName())) {
            build(call, before, after);
        } else if (instruction.getOpcode() == Opcodes.ASTORE
                && top(before, 0).type().equals(BUILDER)) {
            // Only a chain of calls, as compilers write for +, has the same parts on every path.
            throw new Refusal("a variable that holds a StringBuilder", "Join the parts with + where they are printed.");
        } else if (instruction.getOpcode() == Opcodes.AASTORE) {
            List<Value> array = partsOf(top(before, 2));
            if (!Integer.valueOf(array.size()).equals(top(before, 1).constant())) {
                throw Refusal.of(instruction);
            }
            array.add(take(top(before, 0).type(), before, 0));
        } else if (instruction instanceof MethodInsnNode box && isBoxing(box)) {
            out.assign(variables.top(after, 0), variables.top(before, 0));
        } else if (instruction instanceof MethodInsnNode call
                && call.owner.equals(STREAM.getInternalName())
                && call.name.matches("print|println|printf|format")) {
            print(call, arguments(Type.getArgumentTypes(call.desc), before));
        } else {
            return false;
        }
        return true;
    }

    private static boolean beginsEmpty(AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode allocation) {
            return allocation.getOpcode() == Opcodes.NEW
                    ? allocation.desc.equals(BUILDER.getInternalName())
                    : allocation.getOpcode() == Opcodes.ANEWARRAY && allocation.desc.equals("java/lang/Object");
        }
        return instruction instanceof FieldInsnNode field
                && field.owner.equals("java/lang/System")
                && field.name.equals("out");
    }

    private void build(MethodInsnNode call, Frame<Slot> before, Frame<Slot> after) {
        if (!(call.name + call.desc)
                .matches(
                        "toString.*|<init>\\((Ljava/lang/String;)?\\)V|append\\((.|Ljava/lang/(String|Object);)\\).*")) {
            throw Refusal.of(call);
        }
        Type[] types = Type.getArgumentTypes(call.desc);
        partsOf(top(before, types.length)).addAll(arguments(types, before));
        if (call.name.equals("toString")) {
            out.assign(variables.top(after, 0), "0");
        }
    }

    private static boolean isBoxing(MethodInsnNode call) {
        Type box = Type.getObjectType(call.owner);
        return call.name.equals("valueOf")
                && BOXES.containsKey(box)
                && call.desc.equals(Type.getMethodDescriptor(box, BOXES.get(box)));
    }

    private void print(MethodInsnNode call, List<Value> arguments) {
        functions.refuseInLambda("printing");
        List<String> words =
                arguments.stream().flatMap(value -> value.words.stream()).toList();
        boolean formats = arguments.size() == 2;
        String end = call.name.equals("println") ? System.lineSeparator() : "";
        List<Function<LongBuffer, Object>> readers =
                arguments.stream().map(Value::reader).toList();
        functions.printSites.add(noted -> {
            List<Object> values =
                    readers.stream().map(reader -> reader.apply(noted)).toList();
            return formats
                    ? String.format((String) values.get(0), (Object[]) values.get(1))
                    : values.stream().map(String::valueOf).collect(Collectors.joining()) + end;
        });
        out.add(Stream.concat(Stream.of(String.valueOf(functions.printSites.size() - 1)), words.stream())
                .collect(Collectors.joining(", ", "java::print(fault, ", ");")));
    }

    private List<Value> arguments(Type[] declared, Frame<Slot> frame) {
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < declared.length; i++) {
            int depth = declared.length - 1 - i;
            values.add(take(
                    Slot.isPrimitive(declared[i])
                            ? declared[i]
                            : top(frame, depth).type(),
                    frame,
                    depth));
        }
        return values;
    }

    /** Keeps a value on the stack until it is printed. */
    private Value take(Type type, Frame<Slot> frame, int depth) {
        Slot slot = top(frame, depth);
        boolean isLiteral = type.equals(STRING)
                && !slot.origins().isEmpty()
                && slot.origins().stream().allMatch(LdcInsnNode.class::isInstance);
        if (isLiteral || Slot.isPrimitive(type) || BOXES.containsKey(type)) {
            String word = variables.fresh(Type.LONG_TYPE);
            out.assign(word, "java::to_word(" + variables.top(frame, depth) + ")");
            List<String> literals = functions.literals;
            Type primitive = BOXES.getOrDefault(type, type);
            return new Value(
                    List.of(word),
                    noted -> isLiteral ? literals.get((int) noted.get()) : boxed(primitive, noted.get()));
        }
        List<Value> pieces = List.copyOf(partsOf(slot));
        Function<Object[], Object> whole = slot.origins().iterator().next() instanceof InvokeDynamicInsnNode join
                ? joining(List.of(join.bsmArgs))
                : slot.type().equals(OBJECTS)
                        ? values -> values
                        : values -> Stream.of(values).map(String::valueOf).collect(Collectors.joining());
        return new Value(
                pieces.stream().flatMap(piece -> piece.words.stream()).toList(),
                noted -> whole.apply(
                        pieces.stream().map(piece -> piece.reader.apply(noted)).toArray()));
    }

    private List<Value> partsOf(Slot slot) {
        List<Value> known = slot.origins().size() == 1 && holds(slot.type())
                ? parts.get(slot.origins().iterator().next())
                : null;
        if (known == null) {
            throw new Refusal(
                    "a string that is not printed where it is made, or is made of an object,",
                    "Print literals and primitives, joined with + or by printf.");
        }
        return known;
    }

    /** The recipe has a 1 for each value, and a 2 for each of the constants that follow it. */
    private static Function<Object[], Object> joining(List<Object> recipe) {
        return values -> {
            Iterator<Object> given = List.of(values).iterator();
            Iterator<Object> constants = recipe.listIterator(1);
            return Pattern.compile("[\\x01\\x02]")
                    .matcher((String) recipe.get(0))
                    .replaceAll(mark -> Matcher.quoteReplacement(
                            String.valueOf((mark.group().charAt(0) == 1 ? given : constants).next())));
        };
    }

    private static Object boxed(Type type, long word) {
        return switch (type.getSort()) {
            case Type.BOOLEAN -> word != 0;
            case Type.CHAR -> (char) word;
            case Type.BYTE -> (byte) word;
            case Type.SHORT -> (short) word;
            case Type.INT -> (int) word;
            case Type.FLOAT -> Float.intBitsToFloat((int) word);
            case Type.DOUBLE -> Double.longBitsToDouble(word);
            default -> word;
        };
    }

    private static Slot top(Frame<Slot> frame, int depth) {
        return frame.getStack(frame.getStackSize() - 1 - depth);
    }

    /** The variables that hold a value, and what makes it of their words. */
    private record Value(List<String> words, Function<LongBuffer, Object> reader) {}
}
