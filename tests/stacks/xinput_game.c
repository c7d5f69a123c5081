/* A Windows program that prints what XInput's first pad does, and rumbles it while A is held. */
#include <stdio.h>
#include <windows.h>
#include <xinput.h>

int main(void)
{
    XINPUT_STATE last = {.dwPacketNumber = MAXDWORD};
    setvbuf(stdout, NULL, _IONBF, 0);
    for (;; Sleep(50)) {
        XINPUT_STATE state;
        if (XInputGetState(0, &state) != ERROR_SUCCESS ||
            state.dwPacketNumber == last.dwPacketNumber)
            continue;
        last = state;
        printf("buttons %04x left %d\n", state.Gamepad.wButtons, state.Gamepad.sThumbLX);
        XINPUT_VIBRATION motors = {0};
        if (state.Gamepad.wButtons & XINPUT_GAMEPAD_A)
            motors = (XINPUT_VIBRATION){.wLeftMotorSpeed = 40000, .wRightMotorSpeed = 20000};
        XInputSetState(0, &motors);
    }
}
