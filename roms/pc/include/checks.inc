; For programs that check themselves. A failure prints its name and exits with code 1.

%include "guest.inc"

; expect CONDITION, "name": the condition as in a jump, such as e or nc.
%macro expect 2
        j%+1 %%holds
        print "FAILED: ", %2, 10
        exit 1
%%holds:
%endmacro

%macro expect_equal 3
        cmp %1, %2
        expect e, %3
%endmacro

%macro passed 0
        print "passed", 10
        exit 0
%endmacro

%macro dos 1
        mov ax, %1
        int 0x21
%endmacro

%macro outb 2
        mov dx, %1
        mov al, %2
        out dx, al
%endmacro
