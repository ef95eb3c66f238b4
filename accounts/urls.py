from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path

from accounts.views import administration, coaching, entry, members, research, tokens

app_name = "accounts"

in_course = [
    path("settings/", members.course_settings, name="course_settings"),
    path("settings/research/", research.research, name="research"),
    path("about-you/", research.about_you, name="about_you"),
    path("people/", members.people, name="people"),
    path("people/coaching/", coaching.assign, name="coaching"),
    path("people/import/", members.class_list, name="class_list"),
    path("people/<int:member_id>/", members.person, name="person"),
    path("people/<int:member_id>/reset/", members.reset_learner, name="reset_learner"),
    path("invitations/<int:invitation_id>/withdraw/", members.withdraw_invitation, name="withdraw_invitation"),
]

urlpatterns = [
    path("sign-in/", entry.SignIn.as_view(), name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("password/", entry.ChangePassword.as_view(), name="change_password"),
    path("password/<uidb64>/<token>/", entry.ResetPassword.as_view(), name="reset_password"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("invitation/<token>/", entry.invitation, name="invitation"),
    path("accounts/", administration.users, name="users"),
    path("accounts/<int:user_id>/", administration.user, name="user"),
    path("accounts/<int:user_id>/reset/", administration.reset_user, name="reset_user"),
    path("courses/<int:course_id>/", include(in_course)),
]
