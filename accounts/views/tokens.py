from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import TokenForm
from accounts.permissions import signed_in
from accounts.tokens import issue
from config.errors import InputError
from config.pages import id_in, posted


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), ""
    if "revoke" in request.POST:
        user.tokens.filter(pk=id_in(request.POST, "revoke")).delete()
        return redirect(request.path)
    form = TokenForm(posted(request))
    if form.is_valid():
        try:
            secret, form = issue(user, form.cleaned_data["name"]), TokenForm()
        except InputError as error:
            form.add_error(None, str(error))
    return render(
        request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    )
